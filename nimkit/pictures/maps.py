"""Every position of a game on numbers, each labelled win, draw or loss."""

from typing import Any, NamedTuple

from nimkit.analysis.backwards import survey
from nimkit.backstage.shortcuts import own
from nimkit.core.game import Game, Position
from nimkit.core.solution import solver_for
from nimkit.looks import look, result_word, rules_words
from nimkit.looks.grid_look import ROW_AND_COLUMN
from nimkit.support.errors import NimkitError, TooBig
from nimkit.support.prose import listing
from nimkit.support.scene import Box, Scene, Spot, Text, circle, text_width

MOST_TILES, MOST_COLUMNS, MOST_ROWS, LONGEST_SIDE = 1_001, 40, 64, 64


class Tile(NamedTuple):
    """One number of a strip. `word` is "win", "draw", "loss", or "" while it is unlabelled."""

    number: int
    word: str
    doubted: bool = False
    chosen: bool = False


def position_map(game: Game, start: Position, fold: int | None) -> Scene:
    """A strip for a game on whole numbers, or a grid for a game on pairs of them."""
    if not (type(start) is int or _is_pair(start)):
        raise _not_on_numbers(game)
    on_pairs, numbers = _is_pair(start), look(game, start).map_range()
    if (numbers[-1] if numbers else own(game, "fewest_positions", start) or 1) > LONGEST_SIDE**2:
        raise _too_many()
    positions: Any = numbers or survey(game, start, "Finding the positions")
    if on_pairs and fold is not None:
        raise NimkitError(
            "A game on pairs is drawn as a grid, which does not fold: leave out fold."
        )
    if len(positions) > LONGEST_SIDE**2:
        raise _too_many()
    if not all(_is_pair(each) if on_pairs else type(each) is int for each in positions):
        raise _not_on_numbers(game)
    sides = zip(*positions, strict=True) if on_pairs else [positions]
    if any(max(side) - min(side) >= (LONGEST_SIDE if on_pairs else MOST_TILES) for side in sides):
        raise _too_many()
    solver = solver_for(game)
    with solver.working():
        words = {position: result_word(solver.value(position)) for position in sorted(positions)}
    return _pair_grid(game, words) if on_pairs else _solved_strip(game, words, fold)


def strip(tiles: dict[int, Tile], columns: int, *, headed: bool, noun: str = "") -> Scene:
    """Tiles in rows of `columns`, each in the slot that is its key.

    `headed` writes the remainder over each column. With a `noun` for them they can be clicked.
    """
    first_row, last_row = min(tiles) // columns, max(tiles) // columns
    rows = last_row - first_row + 1
    narrowest = max(52, *(text_width(str(each.number), 20, True) + 16 for each in tiles.values()))
    wide = max(narrowest, min(110, 640 / columns))
    flat = wide >= narrowest + 40  # then the word fits beside the number, and more rows fit
    high, top = (44 if rows < 9 else 36) if flat else 56, 28 if headed else 0
    scene = Scene(max(wide * columns, 460), top + high * rows)
    left = (scene.width - wide * columns) / 2
    for column in range(columns if headed else 0):
        heading = f"remainder {column}" if wide > 104 else f"r {column}"
        scene.add(Text(left + wide * (column + 0.5), 13, heading, 14, "soft"))
    for slot, (number, word, doubted, chosen) in tiles.items():
        x, y = left + slot % columns * wide, top + (slot // columns - first_row) * high
        fill, ink = _colours(word)
        outline = ("faint" if word else "soft", 1)
        scene.add(Box(x + 3, y + 3, wide - 6, high - 6, fill, *outline, 7))
        places = ((0.29, 0.5), (0.69, 0.5)) if flat else ((0.5, 0.36), (0.5, 0.73))
        (number_x, number_y), (word_x, word_y) = ((x + wide * a, y + high * b) for a, b in places)
        scene.add(Text(number_x, number_y, str(number), 20, ink, True))
        scene.add(Text(word_x, word_y, word or "?", 16 if flat else 14, ink if word else "soft"))
        if chosen:
            scene.add(Box(x + 1.5, y + 1.5, wide - 3, high - 3, None, "focus", 3.5, 9))
        if doubted:
            scene.add(circle(x + wide - 11, y + 11, 10, "fresh", "ink", 1.5))
            scene.add(Text(x + wide - 11, y + 11, "!", 15, bold=True))
        if noun:
            label = (
                f"{noun.title()} {number}, {word or 'not marked'}{', in doubt' if doubted else ''}"
            )
            scene.add(Spot(x, y, wide, high, number, label))
    return scene


def _solved_strip(game: Game, words: dict[int, str], fold: int | None) -> Scene:
    span = max(words) - min(words) + 1
    columns = fold or (span if span <= 16 and min(words) == 0 else 10 if span <= 120 else 25)
    if columns > MOST_COLUMNS or span > columns * MOST_ROWS:
        raise TooBig(
            f"Folded into {columns:,}, the strip could not be read: "
            f"choose a fold from {-(-span // MOST_ROWS)} to {MOST_COLUMNS}."
        )
    scene = strip({n: Tile(n, word) for n, word in words.items()}, columns, headed=bool(fold))
    losing = listing([n for n, word in words.items() if word == "loss"], "and", most=30) or "none"
    scene.alt = f"Positions {min(words)} to {max(words)} in rows of {columns}. Losing: {losing}."
    folded = f"Each column holds one remainder after dividing by {fold}." if fold else ""
    scene.add_caption(f"Win or loss is for the player about to move. {rules_words(game)} {folded}")
    return scene


def _pair_grid(game: Game, words: dict[tuple[int, int], str]) -> Scene:
    """As on a graph; or, where the pairs are the cells of a board, as on that board."""
    names = look(game, max(words)).axes
    order = -1 if names == ROW_AND_COLUMN else 1
    places = {pair: pair[::order] for pair in words}
    across, up = (range(min(side), max(side) + 1) for side in zip(*places.values(), strict=True))
    down, (along, upright) = up[::-order], names[::order]
    cell = max(20, min(48, 520 / max(len(across), len(up))))
    size, every = min(16, cell * 0.56), 1 if cell > 24 else 2
    left = max(52, (460 - cell * len(across)) / 2)
    bottom = 30 + cell * len(up)
    scene = Scene(max(460, left + cell * len(across) + 6), bottom + 48)
    scene.add(Text(left - 40, 12, upright, 15, bold=True, anchor="start"))
    scene.add(Text(left + cell * len(across) / 2, bottom + 36, along, 15, bold=True))
    for at, number in list(enumerate(across))[::every]:
        scene.add(Text(left + cell * (at + 0.5), bottom + 13, str(number), size, "soft"))
    for number in up[::every]:
        y = 30 + cell * (down.index(number) + 0.5)
        scene.add(Text(left - 6, y, str(number), size, "soft", anchor="end"))
    for pair, word in words.items():
        x, y = left + cell * across.index(places[pair][0]), 30 + cell * down.index(places[pair][1])
        fill, ink = _colours(word)
        scene.add(Box(x + 1, y + 1, cell - 2, cell - 2, fill, corner=3))
        scene.add(Text(x + cell / 2, y + cell / 2, word[0].upper(), size, ink, word == "loss"))
    losing = listing([pair for pair, word in words.items() if word == "loss"], "and", 16) or "none"
    scene.alt = f"A grid of positions. Losing: {losing}."
    draws = "D a draw, " if "draw" in words.values() else ""
    scene.add_caption(
        f"W is a win, {draws}L a loss, for the player about to move. {rules_words(game)}"
    )
    return scene


def _colours(word: str) -> tuple[str, str]:
    """Losses are solid, so the pattern shows from the back of the room and in black and white."""
    if word == "loss":
        return "loss", "paper"
    return (f"{word}-tint", word) if word else ("paper", "ink")


def _is_pair(position: Position) -> bool:
    return isinstance(position, tuple) and [*map(type, position)] == [int, int]


def _too_many() -> TooBig:
    return TooBig(
        f"That is too many positions to read: start from at most {MOST_TILES - 1:,} on a strip, "
        f"or {LONGEST_SIDE - 1} a side on a grid."
    )


def _not_on_numbers(game: Game) -> NimkitError:
    return NimkitError(
        f"The positions of this {type(game).__name__} are not all whole numbers or pairs of them, "
        "so they have no place on a map: use nk.plot_tree(game) instead."
    )
