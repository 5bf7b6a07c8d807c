"""A game that was played, as a strip of boards."""

from collections.abc import Sequence
from itertools import zip_longest

from nimkit.core.game import Move
from nimkit.core.match import Match
from nimkit.core.support.prose import shorten
from nimkit.drawing.boards import Look, look, move_words
from nimkit.drawing.scene import Box, Scene, Spot, Text, text_width

MOST_BOARDS = 20
SIZE = 16  # of the text
WIDTH, TEXT_WIDTH = 1_080, 72  # in pixels, and in letters


def named_movers(match: Match, names: Sequence[str]) -> list[str]:
    """Who made each move, given the `names` of players 1 and 2."""
    return [names[mover - 1] for mover in match.movers]


def story(
    match: Match,
    names: Sequence[str],
    marked: Sequence[int] = (),
    results: Sequence[str] = (),
    whose: str = "",
    in_a_row: bool = False,
    mark: str = "mistake",
) -> Scene:
    """The board after each move, over `whose` `results`. `names` has who made each.

    `marked` moves are numbered from 1, and get the word `mark`. The first is the scene's one spot.
    """
    game, positions, moves = match.game, match.positions, match.moves
    shown = worth_showing(len(positions), marked[0] if marked else 0)
    pictures = {n: look(game, positions[n]).small(positions[max(n - 1, 0)]) for n in shown}
    movers = {n: shorten(names[n - 1].removeprefix("the "), 12) if n else "start" for n in shown}
    labels = {n: _label(look(game, positions[n - 1]), moves[n - 1]) if n else "" for n in shown}
    # Elsewhere "loss" under a pile speaks of the player to move, so each result names its player.
    owner = f"for {shorten(whose, 12)}" if results else ""
    texts = [text_width(text, SIZE) for text in [*movers.values(), owner]]
    texts += [text_width(text, SIZE, True) for text in [*labels.values(), mark]]
    scale = 1.45
    wide = max(*texts, *(picture.width * scale for picture in pictures.values())) + 12
    tallest = max(picture.height for picture in pictures.values()) * scale
    high = 42 + tallest + (40 if results else 0) + (24 if marked else 0) + 6
    slots: list[int | None] = []
    for n in shown:
        slots += [n] if n - 1 in shown or not n else [None, n]
    rows = 1 if in_a_row else -(-len(slots) // max(1, int(WIDTH // wide)))
    across, alt = -(-len(slots) // rows), _move_lines(match, names, marked, results, mark)
    scene = Scene(wide * across, high * -(-len(slots) // across), alt)
    for slot, number in enumerate(slots):
        x, y = wide * (slot % across + 0.5), high * (slot // across)
        if number is None:
            scene.add(Text(x, y + 42 + tallest / 2, "…", 24, "soft"))
            continue
        if number in marked:
            scene.add(Box(x - wide / 2 + 2, y + 2, wide - 4, high - 6, "loss-tint", "loss", 2, 8))
            scene.add(Text(x, y + high - 18, mark, SIZE, "loss", True))
        if number in marked[:1]:
            scene.add(
                Spot(
                    max(0, x - 1.5 * wide), y, min(3 * wide, scene.width - x + wide), high, None, ""
                )
            )
        scene.add(Text(x, y + 13, movers[number], SIZE, "soft"))
        scene.add(Text(x, y + 31, labels[number], SIZE, bold=True))
        scene.place(pictures[number], x - pictures[number].width * scale / 2, y + 42, scale)
        if results:
            word = results[number]
            colour = word if word in ("win", "draw", "loss") else "soft"
            scene.add(
                Text(x, y + 55 + tallest, "?" if word == "unknown" else word, SIZE, colour, True),
                Text(x, y + 73 + tallest, owner, SIZE, colour),
            )
    return scene


def _label(before: Look, move: Move) -> str:
    if before.chances:
        return f"rolled {before.move_label(move) or move}"
    return before.move_label(move) or before.move_name(move)


def story_words(
    match: Match,
    names: Sequence[str],
    marked: Sequence[int] = (),
    results: Sequence[str] = (),
    mark: str = "mistake",
) -> str:
    """The same strip as plain text: a move to a line, and then any boards side by side."""
    shown = worth_showing(len(match.positions), marked[0] if marked else 0)
    boards = [
        [f"{number}." if number else "start", *rows]
        for number in shown
        if (rows := look(match.game, match.positions[number]).text_rows())
    ]
    wide = max((len(row) for board in boards for row in board), default=0) + 3
    across, lines = max(1, TEXT_WIDTH // wide), [_move_lines(match, names, marked, results, mark)]
    for first in range(0, len(boards), across):
        for row in zip_longest(*boards[first : first + across], fillvalue=""):
            lines.append("  " + "".join(part.ljust(wide) for part in row).rstrip())
    return "\n".join(lines)


def _move_lines(
    match: Match, names: Sequence[str], marked: Sequence[int], results: Sequence[str], mark: str
) -> str:
    game, positions, moves = match.game, match.positions, match.moves
    shown, lines = worth_showing(len(positions), marked[0] if marked else 0), []
    for number in shown[1:]:
        before, move = positions[number - 1], moves[number - 1]
        if number - 1 not in shown:
            lines.append("  ...")
        mover, after = names[number - 1], look(game, positions[number])
        lines.append(
            f"  {number}. {mover} {move_words(game, before, move, 'took')}"
            + ("" if after.text_rows() else f", leaving {after.words()}")
            + (f" ({results[number]})" if results else "")
            + (f"  <- {mark}" if number in marked else "")
        )
    return "\n".join(lines)


def worth_showing(boards: int, focus: int) -> list[int]:
    """All of a short game. Of a long one: the start, the end, and the moves round `focus`.

    With no `focus` the boards are evenly spaced.
    """
    if boards <= MOST_BOARDS + 4:
        return list(range(boards))
    if not focus:
        return sorted({round(part * (boards - 1) / 9) for part in range(10)})
    near = [*range(4), *range(focus - 3, focus + 6), *range(boards - 5, boards)]
    return sorted({n for n in near if 0 <= n < boards})
