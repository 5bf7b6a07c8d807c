"""Answer a guess about the losing piles with its smallest counterexample."""

from collections.abc import Callable, Iterable
from typing import Any

from nimkit.core.dice import has_dice
from nimkit.core.errors import NimkitError, brief, is_bool
from nimkit.core.game import Game
from nimkit.core.game_check import warn_of_doubts
from nimkit.core.solver.backwards import survey
from nimkit.core.solver.solution import solver_for
from nimkit.core.strategy import bind, name_of
from nimkit.core.validation import check_game, read_position
from nimkit.drawing.boards import look, result_word
from nimkit.referee.feedback import LABELS, Feedback, judged
from nimkit.referee.formula import read_formula
from nimkit.referee.guard.student_errors import StudentError, is_blank
from nimkit.referee.guard.watchdog import attempt, watch
from nimkit.referee.guard.watched import Watched

LAST_PILE = 1_000
ADJECTIVES = {"win": "winning", "loss": "losing", "draw": "a draw", "other": "not losing"}


def check_conjecture(
    game: Game, is_losing: Callable[[int], Any] | str, *, among: Iterable[int] = ()
) -> Feedback:
    """Try a guess, which should be True for just the losing piles: `among` some, or 0 to 1,000.

    >>> from nimkit import Sticks
    >>> check_conjecture(Sticks(), "n is even")
    Not yet. The smallest counterexample is 2: your conjecture calls it losing, but it is winning.
    It was read as n % 2 == 0, which makes these losing: 0, 2, 4, 6, 8, …
    """
    check_game(game)
    if has_dice(game):
        raise NimkitError(
            "With dice a position has an expected value, and is neither winning nor losing: ask "
            "nk.solve(game).value(position) instead."
        )
    warn_of_doubts(game)
    piles, formula = sorted(among) or _piles(game), ""
    if isinstance(is_losing, str):
        formula = read_formula(is_losing)
        guess = eval(compile(f"lambda n: {formula}", "<frozen formula>", "eval"), {})
        student = _Conjecture("your conjecture", 5)
    else:
        guess, student = bind(game, is_losing, "conjecture"), _Conjecture(name_of(is_losing), 5)
    solver = solver_for(game)
    with solver.working():
        truth = {pile: result_word(solver.value(pile)) for pile in piles}
    otherwise = "other" if "draw" in truth.values() else "win"

    def ask(pile: int) -> str:
        answer = attempt(student, pile, lambda: guess(pile))
        if is_bool(answer):
            return "loss" if answer else otherwise
        if isinstance(answer, str) and answer.strip().lower() in LABELS:
            return LABELS[answer.strip().lower()]
        cure = "make it True for a losing pile and False for a winning one"
        blank = is_blank(answer) and pile == piles[0]
        raise student.failure(pile, f"gave {brief(answer)}: {cure}", blank=blank)

    try:
        said = watch(lambda: {pile: ask(pile) for pile in piles})
    except StudentError as failure:
        example = "A test of n looks like “n % 5 == 0” or “n is odd”."
        details = f"{failure}\nIt was read as {formula}. {example}" if formula else str(failure)
        return Feedback(False, "Not attempted yet." if failure.blank else "Not yet.", details)
    return _verdict(said, truth, _reading(formula, said) if formula else "")


def _piles(game: Game) -> list[int]:
    """Every pile up to the last; or, where numbers can grow in play, those that it reaches."""
    start = read_position(game)
    if type(start) is not int:
        raise NimkitError(
            f"A conjecture is about one number, but a position in {type(game).__name__} is like "
            f"{brief(start)}: give a game such as nk.Sticks(21)."
        )
    onward = () if look(game, start).most_sticks else game.moves(start).values()
    if any(to > start for to in onward if type(to) is int):
        reached = survey(game, start, "Listing the positions")
        return sorted(each for each in reached if type(each) is int)
    return list(range(LAST_PILE + 1))


def _verdict(said: dict[int, str], truth: dict[int, str], reading: str) -> Feedback:
    def holds(pile: int) -> bool:
        return said[pile] == truth[pile] or (said[pile] == "other" and truth[pile] != "loss")

    wrong = [pile for pile in said if not holds(pile)]
    if not wrong:
        evidence = f"No pile from {min(said)} to {max(said):,} is a counterexample."
        return Feedback(True, "It holds.", f"{evidence} That is evidence, not proof.{reading}")
    pile = wrong[0]
    told = (
        f"The smallest counterexample is {pile}: your conjecture calls it "
        f"{ADJECTIVES[said[pile]]}, but it is {ADJECTIVES[truth[pile]]}."
    )
    if len(wrong) == len(said):
        told += " It is the wrong way round everywhere: True should mean losing."
    return judged(False, told + reading)


def _reading(formula: str, said: dict[int, str]) -> str:
    """The conjecture as it was understood: in Python, and for those who read none, in piles."""
    losing = [str(pile) for pile, word in said.items() if word == "loss"]
    listed = ", ".join(losing[:5]) + (", …" if losing[5:] else ".")
    makes = f"these losing: {listed}" if losing else "no pile losing."
    return f"\nIt was read as {formula}, which makes {makes}"


class _Conjecture(Watched):
    def lead(self, subject: Any) -> str:
        return f"For pile {subject}, {self.name}"

    def advice(self) -> str:
        return ""
