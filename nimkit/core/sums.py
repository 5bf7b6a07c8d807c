"""`game + game`: on your turn, choose one of the games and make a move in it."""

from collections.abc import Iterable
from contextlib import suppress
from math import prod
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, brief
from nimkit.core.game import Game, Move
from nimkit.core.game_check import check_rules
from nimkit.core.inheritance import ask_optional, same_rules
from nimkit.core.sample import sample_of
from nimkit.core.solver.grundy import NEED, GrundyValues
from nimkit.core.solver.loops import find_loop
from nimkit.core.solver.sums import Positions, SumSolver
from nimkit.core.strategy import is_built_in
from nimkit.core.support.limits import QUICK_LIMIT, Budget
from nimkit.core.turns import Turns
from nimkit.core.validation import final_score, legal_moves, read_position

ONLY = "A sum needs games in which whoever cannot move loses"
CURE = "Grundy values do not hold for it, so play it alone or change its rules"


class Sum(Game):
    """Games played side by side. Whoever cannot move in any of them loses.

    A position is a tuple of the parts' positions, and a move is `(part, its move)`.

    >>> from nimkit import Sticks
    >>> (Sticks(1) + Sticks(2)).moves((1, 2))
    {(0, 1): (0, 2), (1, 1): (1, 1), (1, 2): (1, 0)}
    """

    best_score = 1

    def __init__(self, *games: Game) -> None:
        self.parts: tuple[Game, ...] = ()
        for game in games:
            if not isinstance(game, Sum):
                _refuse_other_endings(game)
            self.parts += game.parts if isinstance(game, Sum) else (game,)
        self._turns = [*map(Turns, self.parts)]
        self.start = tuple(read_position(part) for part in self.parts)

    def moves(self, position: Positions) -> dict[tuple[int, Move], Positions]:
        moves = {}
        for number, part in enumerate(self.parts):
            before, rest = position[:number], position[number + 1 :]
            if not (its_moves := legal_moves(part, position[number])):
                _insist_on_a_loss(part, final_score(part, position[number]))
            self._turns[number].insist_on_alternation(position[number], its_moves, NEED)
            for move, after in its_moves.items():
                moves[number, move] = (*before, after, *rest)
        return moves

    def parse(self, typed: Any) -> Positions:
        if isinstance(typed, str):
            typed = typed.strip(" ()[]").replace(",", " ").split()
        if not isinstance(typed, Iterable) or len(typed := tuple(typed)) != len(self.parts):
            raise NimkitError(
                f"{brief(typed)} is not a position of this sum: give one position for each of "
                f"its {len(self.parts)} games, as in {brief(self.start)}."
            )
        return tuple(map(read_position, self.parts, typed))

    def rules_in_words(self) -> str:
        return "On your turn, move in just one of the games. Whoever cannot move in any loses."

    def solver_class(self) -> type | None:
        """A part that can repeat has no Grundy value, so the sum is then solved as a whole."""
        return None if any(map(find_loop, self.parts)) else SumSolver

    def fewest_positions(self, position: Positions) -> int:
        pairs = zip(self.parts, position, strict=True)
        return prod(ask_optional(part, "fewest_positions", at) or 1 for part, at in pairs)

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.parts))


def _refuse_other_endings(game: Game) -> None:
    """Look briefly for a draw, a misère ending, an extra turn or a roll. Play checks the rest."""
    start = read_position(game)
    check_rules(game)
    if Turns(game).alternate:
        if same_rules(game, Game, "score"):
            return
        for score, _ in sample_of(game).endings:
            _insist_on_a_loss(game, score)
    if find_loop(game):
        return
    with suppress(TooBig), Budget("Looking at a game's endings", QUICK_LIMIT):
        GrundyValues(game).of(start)
        return
    if is_built_in(game.score) and getattr(game, "can_draw", False):
        raise NimkitError(f"{ONLY}, but the score of {brief(game)} can be 0, a draw: {CURE}.")


def _insist_on_a_loss(game: Game, score: float) -> None:
    if score >= 0:
        ending = "in a win for that player, as in misère play" if score else "in a draw"
        raise NimkitError(f"{ONLY}, but {brief(game)} can end {ending}: {CURE}.")
