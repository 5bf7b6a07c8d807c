"""Read what a game's `position_grid`, `move_cells` and `move_text` give, or say what is wrong."""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import lru_cache
from itertools import islice, pairwise, product, zip_longest
from math import prod
from typing import Any, TypeVar

from nimkit.core.errors import NimkitError, brief, is_bool
from nimkit.core.game import Game, Move, Position
from nimkit.core.strategy import is_built_in
from nimkit.core.support.prose import count
from nimkit.core.support.tracebacks import explain

Cell = tuple[int, int]  # row and column
Route = tuple[Cell, ...]  # cells to click, in order
Rows = list[tuple[str | None, ...]]  # "" is an empty cell, and None is no cell
Read = TypeVar("Read")

LONGEST_SIDE, LONGEST_CELL, MOST_ROUTES = 40, 12, 2_000
# One letter as the eye sees it: with its accents, and with the marks that style or join emoji.
LETTER = re.compile(
    "(?s).(?:[\u0300-\u036f\u20d0-\u20ff\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*"
)
EXAMPLES = {
    "position_grid": 'return a list of rows, each a string or a list, as in ["X..", ".O."]',
    "move_cells": "return a list of (row, column) cells of the grid, counting from 0",
    "move_text": 'return a few words, as in f"take {move}"',
}


class _Nonsense(Exception):
    """What is wrong with an answer, to follow the answer in a sentence."""

    def __init__(self, wrong: str, cure: str = "") -> None:
        super().__init__(wrong)
        self.cure = cure


def has(game: Game, name: str) -> bool:
    """Has the game one of the three methods, other than the one that every game inherits?"""
    method = getattr(game, name)
    return callable(method) and getattr(method, "__func__", None) is not getattr(Game, name)


def _ask(game: Game, name: str, read: Callable[[Any], Read], *arguments: Any) -> Read:
    """`read` what a method gives. Whatever goes wrong becomes a `NimkitError`."""
    method, answer = getattr(game, name), None
    try:
        return read(answer := method(*arguments))
    except _Nonsense as nonsense:
        told = f"gave {brief(answer)}{nonsense}: {nonsense.cure or EXAMPLES[name]}."
    except Exception as error:
        wanted = [*inspect.signature(getattr(Game, name)).parameters]
        if isinstance(error, TypeError) and error.__traceback__ and not error.__traceback__.tb_next:
            told = f"has the wrong parameters: begin it with `def {name}({', '.join(wanted)}):`."
            raise NimkitError(f"{type(game).__name__}.{name} {told}") from None
        told = explain(error, "").strip()
    call = f"{type(game).__name__}.{name}({', '.join(brief(each, 40) for each in arguments)})"
    raise NimkitError(f"{call} {told}")


def read_move_text(game: Game, position: Position, move: Move) -> str:
    """A move in the game's own words, or "" if it has none for it."""

    def read(text: Any) -> str:
        if isinstance(text, Iterable) and not isinstance(text, str):
            raise _Nonsense(", which is not text")
        return "" if text is None else " ".join(str(text).split())

    return _ask(game, "move_text", read, position, move) if has(game, "move_text") else ""


def read_grid(game: Game, position: Position) -> Rows | None:
    """A position's cells, or None if the game has no grid."""

    def read(grid: Any) -> Rows | None:
        if grid is None and is_built_in(game.position_grid):
            return None
        rows = grid.strip("\r\n").splitlines() if isinstance(grid, str) else _in_order(grid, "")
        return [_read_row(row) for row in _in_order(rows, "")]

    return _ask(game, "position_grid", read, position) if has(game, "position_grid") else None


def _in_order(items: Any, complaint: str) -> list[Any]:
    if not isinstance(items, Iterable) or isinstance(items, Set | Mapping):
        raise _Nonsense(complaint.format(brief(items, 30)) if complaint else "")
    listed = list(islice(items, LONGEST_SIDE + 1))
    if len(listed) > LONGEST_SIDE:
        cure = "spread them over several rows, or start from a smaller position"
        raise _Nonsense(f", but a board has room for {LONGEST_SIDE} cells a side", cure)
    return listed


def _read_row(row: Any) -> tuple[str | None, ...]:
    if isinstance(row, str):
        return _read_letters(row[:1000])
    cells = _in_order(row, ", in which {} is not a row")
    try:
        return tuple(map(_read_cell, cells))
    except TypeError:  # it could not be cached
        raise _Nonsense(f", in which the cells of {brief(row, 30)} are not short text") from None


@lru_cache(maxsize=1024)  # previews read a grid for every move
def _read_letters(row: str) -> tuple[str | None, ...]:
    return _read_row(LETTER.findall(row.rstrip("\r\n")))


@lru_cache(maxsize=1024, typed=True)
def _read_cell(cell: Any) -> str | None:
    text = " " if cell is None else str(cell)
    if len(text.strip()) > LONGEST_CELL:
        raise _Nonsense(f", in which {brief(cell, 30)} is over {LONGEST_CELL} letters long")
    return None if text.isspace() else "" if text.strip() == "." else " ".join(text.split())


def at(rows: Rows, cell: Cell) -> str | None:
    """What a cell holds, or None if there is no such cell."""
    row, column = cell
    return rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[row]) else None


def changes(old: Rows, new: Rows) -> dict[Cell, str | None]:
    """The cells that differ, with what they hold in `new`."""
    return {
        (row, column): now
        for row, (before, after) in enumerate(zip_longest(old, new, fillvalue=()))
        if before != after
        for column, (was, now) in enumerate(zip_longest(before, after))
        if was != now
    }


class Clicks:
    """Which move each sequence of clicks plays. A sequence that could mean two plays neither."""

    def __init__(self, game: Game, position: Position, rows: Rows, moves: Iterable[Move]) -> None:
        self._game, self._position, self._rows = game, position, rows
        self._in_a_line = [(r, c) for r, row in enumerate(rows) for c in range(len(row))]
        self.fault = ""
        claims: dict[Route, list[Move]] = defaultdict(list)
        for move in moves:
            try:
                for route in self._routes_of(move):
                    claims[route].append(move)
            except NimkitError as error:
                self.fault = self.fault or str(error)
        unfinished = {route[:length] for route in claims for length in range(1, len(route))}
        self.routes = {
            route: meant[0]
            for route, meant in claims.items()
            if len(meant) == 1 and route not in unfinished
        }
        doubtful = claims.keys() - self.routes.keys()
        self.shared = {route[: end + 1] for route in doubtful for end in range(len(route))}

    def onward(self, picked: Route) -> dict[Cell, dict[Route, Move]]:
        """Each cell that may be clicked after those `picked`, with the routes through it."""
        found: dict[Cell, dict[Route, Move]] = defaultdict(dict)
        for route, move in self.routes.items():
            if route[: len(picked)] == picked and len(route) > len(picked):
                found[route[len(picked)]][route] = move
        return dict(found)

    def _routes_of(self, move: Move) -> list[Route]:
        if has(self._game, "move_cells"):
            return _ask(self._game, "move_cells", self._read_routes, self._position, move)
        path = isinstance(move, tuple) and all(map(_is_cell, move))
        if not (path or _is_cell(move) or _is_whole(move)):
            return []
        try:
            return self._read_routes(move)
        except _Nonsense:
            raise NimkitError(
                f"At {brief(self._position, 40)} the move {brief(move)} is not on the grid, "
                f"{self._extent()}, so it has a button: say which cells to click, in a method "
                "spelt exactly `def move_cells(self, position, move):`."
            ) from None

    def _read_routes(self, answer: Any) -> list[Route]:
        if answer is None:
            return []
        alone = _is_cell(answer) or _is_whole(answer) or isinstance(answer, Set | str)
        steps = [
            [self._read_place(each) for each in (step if isinstance(step, Set) else [step])]
            for step in ([answer] if alone else _in_order(answer, ""))
        ]
        if not steps or prod(map(len, steps)) > MOST_ROUTES:
            return []
        routes = list(dict.fromkeys(product(*map(sorted, steps))))
        # "Any of these two, then any of these two" means one and then the other.
        return [each for each in routes if all(a != b for a, b in pairwise(each))] or routes

    def _read_place(self, place: Any) -> Cell:
        if _is_whole(place) and 0 <= place < len(self._in_a_line):
            cell = self._in_a_line[int(place)]
        else:
            cell = (int(place[0]), int(place[1])) if _is_cell(place) else (-1, -1)
        if at(self._rows, cell) is None:
            wrong = f", but {brief(place, 30)} is not a cell of the grid, "
            if cell in self._in_a_line:
                cure = 'have position_grid give "." for an empty cell'
                raise _Nonsense(wrong + "where a space or None is no cell", cure)
            raise _Nonsense(wrong + self._extent())
        return cell

    def _extent(self) -> str:
        columns = max(map(len, self._rows), default=0)
        return f"which has {count(len(self._rows), 'row')} and {count(columns, 'column')}"


def _is_whole(value: Any) -> bool:
    return hasattr(value, "__index__") and not is_bool(value) and not getattr(value, "ndim", 0)


def _is_cell(value: Any) -> bool:
    return isinstance(value, Sequence) and len(value) == 2 and all(map(_is_whole, value))
