"""The stick game, and every other game of taking set amounts from one pile."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, brief, whole_number, whole_numbers, yes_or_no
from nimkit.core.game import Game
from nimkit.core.inheritance import same_rules
from nimkit.core.solver.grundy import mex
from nimkit.core.strategy import NOT_MY_MOVE, Strategy, explained_by
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import Budget
from nimkit.core.support.prose import listing
from nimkit.core.validation import check_game, read_position
from nimkit.games.sticks_solver import Pattern, SticksSolver, wins

MOST_TAKES = 10_000
LARGEST_TAKE = 100_000  # past this a table of every pile is mostly piles that play never reaches


class Sticks(Game):
    """Take sticks from one pile in turn. Whoever cannot move loses, so the last stick wins.

    A position is the number of sticks left (21 at the start, unless you say otherwise), and a
    move is the number taken (1, 2 or 3, unless you give `take`). `misere=True` swaps winning
    and losing.

    >>> Sticks().moves(21)
    {1: 20, 2: 19, 3: 18}
    >>> Sticks(10, take=(1, 3, 4)).moves(3)
    {1: 2, 3: 0}
    """

    start = 21
    take: tuple[int, ...] = (1, 2, 3)
    misere = False
    best_score = 1

    def __init__(
        self,
        start: int | None = None,
        take: Iterable[int] | None = None,
        *,
        misere: bool | None = None,
    ) -> None:
        # What is left out comes from the class, so a subclass can simply say `start = 10`.
        self.take = _read_takes(self.take if take is None else take)
        self.misere = yes_or_no(self.misere if misere is None else misere, "misere")
        self.start = self.parse(self.start if start is None else start)

    def moves(self, position: int) -> dict[int, int]:
        return {taken: position - taken for taken in self.take if taken <= position}

    def score(self, position: int) -> float:
        return 1 if self.misere else -1

    def parse(self, typed: Any) -> Any:
        if not same_rules(self, Sticks, "moves") and not str(typed).strip().isdigit():
            return typed  # new rules may have new kinds of position
        return whole_number(typed, "The number of sticks")

    def rules_in_words(self) -> str:
        who = "takes the last stick" if 1 in self.take else "makes the last possible move"
        return f"Take {listing(self.take)}. Whoever {who} {'loses' if self.misere else 'wins'}."

    def own_opponents(self) -> list[Strategy]:
        return [mod4] if self.take == Sticks.take else []

    def solver_class(self) -> type | None:
        return SticksSolver if max(self.take) <= LARGEST_TAKE else None

    def fewest_positions(self, position: int) -> int:
        return position // min(self.take) + 1

    def __repr__(self) -> str:
        if type(self) is not Sticks:
            return super().__repr__()
        take = "" if self.take == Sticks.take else f", take={self.take}"
        return f"Sticks({self.start}{take}{', misere=True' if self.misere else ''})"


def _read_takes(typed: Any) -> tuple[int, ...]:
    if not isinstance(typed, Iterable):
        raise NimkitError(
            f"take must list every allowed amount, as in take=(1, 2, 3), not {brief(typed)}."
        )
    amounts = typed if isinstance(typed, str) else islice(typed, MOST_TAKES + 1)
    takes = whole_numbers(amounts, "Each amount in take", least=1)
    if not takes:
        raise NimkitError("take is empty: allow at least one amount, as in take=(1, 2, 3).")
    if len(takes) > MOST_TAKES:
        raise TooBig(f"take lists too many amounts: allow at most {MOST_TAKES:,}.")
    return tuple(sorted(set(takes)))


def period(sticks: Game, *, grundy: bool = False, limit: int | None = None) -> tuple[int, int]:
    """The first pile from which wins and losses (or Grundy values) repeat, and how often.

    >>> period(Sticks(take=(2, 4, 7))), period(Sticks(take=(2, 4, 7)), grundy=True)
    ((4, 3), (8, 3))
    """
    check_game(sticks)
    if not (isinstance(sticks, Sticks) and same_rules(sticks, Sticks)):
        raise NimkitError(
            f"A period can be proved only for the rules of Sticks, and {type(sticks).__name__} "
            "has others: give a game such as nk.Sticks(take=(1, 3, 4))."
        )
    if yes_or_no(grundy, "grundy") and sticks.misere:
        raise NimkitError(
            "Grundy values need a game where whoever cannot move loses: "
            "leave out misere=True or grundy=True."
        )
    note_help()
    pattern = Pattern(sticks.take, mex) if grundy else wins(sticks.take, sticks.misere)
    with Budget("Finding the period", limit) as work:
        if 3 * pattern.window > work.limit:
            raise work.too_big("try smaller amounts in take")
        while not pattern.cycle:
            pattern.grow()
    return pattern.cycle


def _why_mod4(game: Game, sticks: int, move: int) -> str:
    fours, left_over = divmod(sticks, 4)
    if move != (left_over or 1):
        return NOT_MY_MOVE
    if left_over:
        return f"{sticks} = {fours}×4 + {left_over}, so I take {move}."
    return f"{sticks} = {fours}×4 with none left over, so I take {move} and hope."


@explained_by(_why_mod4)
def mod4(game: Game, position: Any) -> int:
    """Take the remainder when the pile is divided by 4, or 1 if there is none.

    >>> from nimkit import Sticks
    >>> mod4(Sticks(), 14), mod4(Sticks(), 12)
    (2, 1)
    """
    note_help()
    return whole_number(read_position(game, position), "For mod4 a position") % 4 or 1
