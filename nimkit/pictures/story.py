"""A game that was played, as a strip of boards."""

from collections.abc import Sequence

from nimkit.core.match import Match
from nimkit.looks import look, move_words, position_words
from nimkit.support.prose import shorten
from nimkit.support.scene import Box, Scene, Text, text_width

MOST_BOARDS = 20
WIDTH = 900


def story(
    match: Match,
    names: Sequence[str],
    marked: Sequence[int] = (),
    results: Sequence[str] = (),
    whose: str = "",
) -> Scene:
    """The board after each move, over `whose` `results`. `names` make the moves in turn.

    `marked` moves are numbered from 1.
    """
    game, positions, moves = match.game, match.positions, match.moves
    shown = _worth_showing(len(positions), marked[0] if marked else 0)
    pictures = {n: look(game, positions[n]).small(positions[max(n - 1, 0)]) for n in shown}
    movers = {n: shorten(names[(n - 1) % len(names)], 12) if n else "start" for n in shown}
    labels = {n: look(game, positions[n - 1]).move_label(moves[n - 1]) if n else "" for n in shown}
    # Elsewhere "loss" under a pile speaks of the player to move, so each result names its player.
    owner = f"for {shorten(whose, 12)}" if results else ""
    words = [*movers.values(), *labels.values(), "mistake", owner]
    texts = [text_width(text, 13, True) for text in words]
    scale = 1.45
    wide = max(*texts, *(picture.width * scale for picture in pictures.values())) + 14
    tallest = max(picture.height for picture in pictures.values()) * scale
    high = 42 + tallest + (40 if results else 0) + (24 if marked else 0) + 6
    slots: list[int | None] = []
    for n in shown:
        slots += [n] if n - 1 in shown or not n else [None, n]
    across = min(len(slots), max(1, int(WIDTH // wide)))
    alt = story_words(match, names, marked, results)
    scene = Scene(wide * across, high * -(-len(slots) // across), alt)
    for slot, number in enumerate(slots):
        x, y = wide * (slot % across + 0.5), high * (slot // across)
        if number is None:
            scene.add(Text(x, y + 42 + tallest / 2, "…", 24, "soft"))
            continue
        if number in marked:
            scene.add(Box(x - wide / 2 + 2, y + 2, wide - 4, high - 6, "loss-tint", "loss", 2, 8))
            scene.add(Text(x, y + high - 18, "mistake", 13, "loss", True))
        scene.add(Text(x, y + 14, movers[number], 13, "soft"))
        scene.add(Text(x, y + 30, labels[number], 13, bold=True))
        scene.place(pictures[number], x - pictures[number].width * scale / 2, y + 42, scale)
        if results:
            word = results[number]
            colour = "soft" if word == "unknown" else word
            scene.add(
                Text(x, y + 55 + tallest, "?" if word == "unknown" else word, 15, colour, True),
                Text(x, y + 71 + tallest, owner, 13, colour),
            )
    return scene


def story_words(
    match: Match, names: Sequence[str], marked: Sequence[int] = (), results: Sequence[str] = ()
) -> str:
    """The same strip as plain text, a move to a line."""
    game, positions, moves = match.game, match.positions, match.moves
    shown, lines = _worth_showing(len(positions), marked[0] if marked else 0), []
    for number in shown[1:]:
        before, move = positions[number - 1], moves[number - 1]
        if number - 1 not in shown:
            lines.append("  ...")
        mover = names[(number - 1) % len(names)]
        lines.append(
            f"  {number}. {mover} {move_words(game, before, move, 'took')}, "
            f"leaving {position_words(game, positions[number])}"
            + (f" ({results[number]})" if results else "")
            + ("  <- mistake" if number in marked else "")
        )
    return "\n".join(lines)


def _worth_showing(boards: int, focus: int) -> list[int]:
    """All of a short game. Of a long one: the start, the end, and the moves round `focus`."""
    if boards <= MOST_BOARDS + 4:
        return list(range(boards))
    near = [*range(4), *range(focus - 3, focus + 6), *range(boards - 5, boards)]
    return sorted({n for n in near if 0 <= n < boards})
