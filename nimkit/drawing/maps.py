"""Every position of a game on numbers, labelled with its result or with a number."""

from typing import Any, NamedTuple

from nimkit.core.dice import has_dice
from nimkit.core.errors import NimkitError, TooBig
from nimkit.core.game import Game, Position
from nimkit.core.game_check import check_rules
from nimkit.core.inheritance import ask_optional
from nimkit.core.solver.backwards import survey
from nimkit.core.solver.grundy import GrundyValues
from nimkit.core.solver.solution import solver_for
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import Budget
from nimkit.core.support.prose import listing, number_words
from nimkit.drawing.boards import has_payoffs, look, result_word, rules_words
from nimkit.drawing.boards.grid import ROW_AND_COLUMN
from nimkit.drawing.scene import Box, Scene, Spot, Text, circle, text_width

STAR = "*"  # the usual sign for a Grundy value
MOST_TILES, MOST_COLUMNS, MOST_ROWS, LONGEST_SIDE = 1_001, 40, 64, 64


class Tile(NamedTuple):
    """One number of a strip. `word` is "win", "draw", "loss", a value, or "" for none yet."""

    number: int
    word: str
    doubted: bool = False
    chosen: bool = False


class Labels(NamedTuple):
    """What is written on each position, with a sentence on that, and one for a screen reader."""

    words: dict[Position, str]
    key: str
    summary: str


def position_map(game: Game, start: Position, fold: int | None, grundy: bool) -> Scene:
    """A strip for a game on whole numbers, or a grid for a game on pairs of them."""
    if _is_pair(start) and fold is not None:
        raise NimkitError(
            "A game on pairs is drawn as a grid, which does not fold: leave out fold."
        )
    positions = positions_to_map(game, start)
    labels = _grundy_labels(game, positions) if grundy else result_labels(game, positions)
    return _pair_grid(game, labels) if _is_pair(start) else _solved_strip(game, labels, fold)


def positions_to_map(game: Game, start: Position) -> list[Position]:
    """A game's numbers or pairs in order, unless it has other positions, or too many."""
    if not (type(start) is int or _is_pair(start)):
        raise _not_on_numbers(game)
    on_pairs, numbers = _is_pair(start), look(game, start).map_range()
    if (
        numbers[-1] if numbers else ask_optional(game, "fewest_positions", start) or 1
    ) > LONGEST_SIDE**2:
        raise _too_many()
    positions: Any = numbers or survey(game, start, "Finding the positions")
    if len(positions) > LONGEST_SIDE**2:
        raise _too_many()
    if not all(_is_pair(each) if on_pairs else type(each) is int for each in positions):
        raise _not_on_numbers(game)
    sides = zip(*positions, strict=True) if on_pairs else [positions]
    if any(max(side) - min(side) >= (LONGEST_SIDE if on_pairs else MOST_TILES) for side in sides):
        raise _too_many()
    return sorted(positions)


def result_labels(game: Game, positions: list[Position]) -> Labels:
    """Each position's result under best play, or its payoff."""
    solver = solver_for(game)
    with solver.working():
        values = {position: solver.value(position) for position in positions}
    if has_payoffs(game):
        words = {position: number_words(value, signed=True) for position, value in values.items()}
        noun = "expected score" if has_dice(game) else "payoff"
        key = f"Each value is the {noun} of best play, for the player about to move."
        return Labels(words, key, f"Payoffs: {listing(words.values(), 'and', 30)}.")
    words = {position: result_word(value) for position, value in values.items()}
    losing = [position for position in positions if values[position] < 0]
    key = "Win or loss is for the player about to move."
    if _is_pair(positions[0]):
        draws = "D a draw, " if 0 in values.values() else ""
        key = f"W is a win, {draws}L a loss, for the player about to move."
    return Labels(words, key, f"Losing: {listing(losing, 'and', 30) or 'none'}.")


def _grundy_labels(game: Game, positions: list[Position]) -> Labels:
    note_help()
    known = GrundyValues(game)
    with Budget(f"Finding the Grundy values of {type(game).__name__}"):
        words = {position: f"{STAR}{known.of(position)}" for position in positions}
    key = f"{STAR}2 means the Grundy value 2. The player about to move loses just where it is 0."
    numbers = listing([word.lstrip(STAR) for word in words.values()], "and", 30)
    return Labels(words, key, f"Grundy values: {numbers}.")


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
        fill, ink = colours_of(word)
        outline = ("faint" if word else "soft", 1)
        scene.add(Box(x + 3, y + 3, wide - 6, high - 6, fill, *outline, 7))
        places = ((0.29, 0.5), (0.69, 0.5)) if flat else ((0.5, 0.36), (0.5, 0.73))
        (number_x, number_y), (word_x, word_y) = ((x + wide * a, y + high * b) for a, b in places)
        scene.add(Text(number_x, number_y, str(number), 20, ink, True))
        scene.add(Text(word_x, word_y, word or "?", 16, ink if word else "soft"))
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


def _solved_strip(game: Game, labels: Labels, fold: int | None) -> Scene:
    words = labels.words
    span = max(words) - min(words) + 1
    columns = fold or (span if span <= 16 and min(words) == 0 else 10 if span <= 120 else 25)
    if columns > MOST_COLUMNS or span > columns * MOST_ROWS:
        raise TooBig(
            f"Folded into {columns:,}, the strip could not be read: "
            f"choose a fold from {-(-span // MOST_ROWS)} to {MOST_COLUMNS}."
        )
    scene = strip({n: Tile(n, word) for n, word in words.items()}, columns, headed=bool(fold))
    scene.alt = f"Positions {min(words)} to {max(words)} in rows of {columns}. {labels.summary}"
    folded = f"Each column holds one remainder after dividing by {fold}." if fold else ""
    scene.add_caption(f"{labels.key} {rules_words(game)} {folded} {check_rules(game)}")
    return scene


def _pair_grid(game: Game, labels: Labels) -> Scene:
    """As on a graph; or, where the pairs are the cells of a board, as on that board."""
    words = labels.words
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
        fill, ink = colours_of(word)
        scene.add(Box(x + 1, y + 1, cell - 2, cell - 2, fill, corner=3))
        short = word[0].upper() if word.isalpha() else word
        fitting = min(size, (cell - 3) / text_width(short, 1))
        scene.add(Text(x + cell / 2, y + cell / 2, short, fitting, ink, ink == "paper"))
    scene.alt = f"A grid of positions. {labels.summary}"
    scene.add_caption(f"{labels.key} {rules_words(game)} {check_rules(game)}")
    return scene


def colours_of(word: str) -> tuple[str, str]:
    """Losses are solid, so the pattern shows from the back of the room and in black and white."""
    if word in ("loss", f"{STAR}0"):
        return "loss", "paper"
    if word in ("win", "draw"):
        return f"{word}-tint", word
    return "band" if word else "paper", "ink"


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
