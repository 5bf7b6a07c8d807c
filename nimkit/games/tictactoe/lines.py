"""The lines and symmetries of a board of any shape. Cells count from 0, row by row."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import permutations, product
from math import prod
from operator import itemgetter
from typing import Any

from nimkit.core.errors import NimkitError
from nimkit.core.game import Game
from nimkit.core.inheritance import same_rules
from nimkit.games.tictactoe.parsing import OTHER

Sides = tuple[int, ...]  # (rows, columns) or (layers, rows, columns)
Cells = tuple[int, ...]


@lru_cache(maxsize=32)
def straight_lines(shape: Sides, k: int) -> tuple[Cells, ...]:
    """Every straight run of `k` cells.

    >>> straight_lines((2, 3), 3)
    ((0, 1, 2), (3, 4, 5))
    """
    strides = _strides(shape)
    found = set()
    for direction in product((-1, 0, 1), repeat=len(shape)):
        if direction <= (0,) * len(shape):
            continue  # no direction at all, or the reverse of another
        step = sum(way * stride for way, stride in zip(direction, strides, strict=True))
        room = [  # along each axis, where a line can begin and still end on the board
            range((k - 1 if way < 0 else 0) * stride, (side - (k - 1) * (way > 0)) * stride, stride)
            for way, side, stride in zip(direction, shape, strides, strict=True)
        ]
        for first in map(sum, product(*room)):
            found.add(tuple(first + step * i for i in range(k)))
    return tuple(sorted(found))


@lru_cache(maxsize=32)
def symmetries(shape: Sides) -> tuple[Cells, ...]:
    """Every way to turn or flip the board onto itself, as the order to read its cells in.

    >>> symmetries((1, 3))
    ((0, 1, 2), (2, 1, 0))
    """
    strides = _strides(shape)
    found = set()
    for axes in permutations(range(len(shape))):
        if tuple(shape[axis] for axis in axes) == shape:
            forwards = [range(0, shape[axis] * strides[axis], strides[axis]) for axis in axes]
            for walk in product(*((along, along[::-1]) for along in forwards)):
                found.add(tuple(map(sum, product(*walk))))
    return tuple(sorted(found))


@lru_cache(maxsize=32)
def cell_kinds(shape: Sides) -> tuple[str, ...]:
    """Whether each cell is a "corner", in the "centre", or neither: a "side"."""

    def along(at: int, side: int) -> str:
        return "corner" if at in (0, side - 1) else "centre" if abs(2 * at - side + 1) < 2 else ""

    places = product(*([along(at, side) for at in range(side)] for side in shape))
    return tuple(place[0] if place[0] and len(set(place)) == 1 else "side" for place in places)


def _strides(shape: Sides) -> list[int]:
    """How far the cell number moves with one step along each axis."""
    return [prod(shape[axis + 1 :]) for axis in range(len(shape))]


class LineGame(Game):
    """What `TicTacToe` knows of its lines, which is all that its solver and its pictures need."""

    shape: Sides = (3, 3)
    k = 3
    first_mark = "X"

    @property
    def lines(self) -> tuple[Cells, ...]:
        """Every row, column and diagonal of `k` cells."""
        return straight_lines(self.shape, self.k)

    def turn(self, position: str) -> str:
        """The mark that moves next."""
        return (
            OTHER[self.first_mark] if (len(position) - position.count(".")) % 2 else self.first_mark
        )

    @property
    def _alternates(self) -> bool:
        return same_rules(self, LineGame, "turn")  # counting marks may mislead in a subclass

    def full_lines(self, position: str, mark: str) -> list[Cells]:
        """The lines that `mark` has completed."""
        held = zip(self.lines, self.read_lines(position), strict=False)
        return [line for line, marks in held if marks == mark * self.k]

    @cached_property
    def read_lines(self) -> Callable[[str], tuple[str, ...]]:
        """A quick function from a board to the marks along each line."""
        lines = self.lines
        if not same_rules(self, LineGame, "lines"):  # these need not be straight
            return lambda board: tuple("".join(board[cell] for cell in line) for line in lines)
        slices = [
            slice(line[0], line[-1] + 1, line[1] - line[0] if line[1:] else 1) for line in lines
        ]
        return itemgetter(*slices, slice(0))  # the empty slice makes even one line a tuple


def threat_lines(game: LineGame, board: str, mark: str) -> dict[int, Cells]:
    """Each cell where `mark` would win, with a line that it completes."""
    return {gaps[0]: line for line, gaps in open_lines(game, board, mark, 1)}


def fork_lines(game: LineGame, board: str, mark: str) -> dict[int, list[Cells]]:
    """Each cell where `mark` would fork, with the lines that it would then threaten."""
    made = new_threats(game, board, mark)
    return {cell: list(lines.values()) for cell, lines in made.items() if len(lines) > 1}


def new_threats(game: LineGame, board: str, mark: str) -> dict[int, dict[int, Cells]]:
    """Each cell where `mark` would make a threat: the cells threatened, and along which line."""
    made: dict[int, dict[int, Cells]] = defaultdict(dict)
    for line, (one, other) in open_lines(game, board, mark, 2):
        made[one][other] = made[other][one] = line
    return made


def open_lines(game: LineGame, board: str, mark: str, short: int) -> list[tuple[Cells, Cells]]:
    """The lines that `mark` is `short` marks from filling, each with its empty cells."""
    return [
        (line, tuple(cell for cell in line if board[cell] == "."))
        for line, marks in zip(game.lines, game.read_lines(board), strict=False)
        if marks.count(".") == short and marks.count(mark) == game.k - short
    ]


def board_game(game: Any) -> LineGame:
    """Refuse a game that has no lines to threaten."""
    if not isinstance(game, LineGame):
        raise NimkitError(
            f"{type(game).__name__} has no lines, threats or forks: use nk.TicTacToe() instead."
        )
    return game


def board_rows(game: LineGame, board: str) -> list[str]:
    """The rows of a board, layer after layer."""
    columns = game.shape[-1]
    return [board[first : first + columns] for first in range(0, len(board), columns)]
