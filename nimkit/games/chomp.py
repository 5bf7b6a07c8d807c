"""Chomp. It uses nothing that a game of your own cannot, so copy from it freely."""

from collections.abc import Iterable
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, brief, whole_number, whole_numbers
from nimkit.core.game import Game
from nimkit.core.inheritance import for_these_rules

Bar = tuple[int, ...]


class Chomp(Game):
    """Bite a square of chocolate, with all below it and to its right. The top left one is poison.

    A position is the width of each row, and a move is the (row, column) that you bite.

    >>> Chomp(2, 2).moves((2, 2))
    {(0, 1): (1, 1), (1, 0): (2, 0), (1, 1): (2, 1)}
    """

    rows, columns = 4, 5
    best_score = 1

    def __init__(self, rows: int | None = None, columns: int | None = None) -> None:
        # What is left out comes from the class, so a subclass can say `rows = 3`, or give a start.
        bar: Bar | None = getattr(self, "start", None)
        usual_rows, usual_columns = (len(bar), bar[0]) if bar else (self.rows, self.columns)
        self.rows = whole_number(usual_rows if rows is None else rows, "rows", 1)
        self.columns = whole_number(usual_columns if columns is None else columns, "columns", 1)
        if max(self.rows, self.columns) > 40:
            raise TooBig("That bar is too big: choose at most 40 rows and 40 columns.")
        self.start = bar if bar and not (rows or columns) else (self.columns,) * self.rows

    def moves(self, bar: Bar) -> dict[tuple[int, int], Bar]:
        moves = {}
        for column in range(bar[0]):
            bitten = tuple(min(width, column) for width in bar)
            for row, width in enumerate(bar):
                if column < width and (row, column) != (0, 0):
                    moves[row, column] = bar[:row] + bitten[row:]
        return dict(sorted(moves.items()))

    @for_these_rules
    def parse(self, typed: Any) -> Bar:
        bar = whole_numbers(typed if isinstance(typed, Iterable) else [typed], "Each row's width")
        bar += (0,) * (len(self.start) - len(bar))
        fits = len(bar) == len(self.start) and 1 <= bar[0] <= self.start[0]
        if not fits or list(bar) != sorted(bar, reverse=True):
            raise NimkitError(
                f"{brief(typed)} cannot be left of this bar: give the widths of its rows, top "
                f"first, each no more than the one above, as in {self.start}."
            )
        return bar

    def position_grid(self, bar: Bar) -> list[str]:
        return ["☠" + "🟫" * (bar[0] - 1), *("🟫" * width for width in bar[1:])]

    def rules_in_words(self) -> str:
        return (
            "Bite a square, with all below it and to its right. "
            "Whoever is left with the poison loses."
        )
