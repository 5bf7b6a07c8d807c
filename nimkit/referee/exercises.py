"""Feedback on answers worked by hand. It never raises for a wrong one, so Run All goes on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nimkit.games.checks import is_number
from nimkit.games.errors import NimkitError, brief
from nimkit.games.game import Game
from nimkit.games.match import Match
from nimkit.pictures.html import card, headline
from nimkit.pictures.words import move_words, position_words, result_word
from nimkit.solvers.solution import solver_for
from nimkit.strategies.slips import is_blank

WORDS = {"w": "win", "winning": "win", "l": "loss", "lose": "loss", "losing": "loss", "d": "draw"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """Whether an exercise is right, and if not, where it went wrong."""

    passed: bool
    verdict: str
    details: str

    def __repr__(self) -> str:
        return f"{self.verdict} {self.details}".strip()

    def _repr_html_(self) -> str:
        tone = "good" if self.passed else "plain" if self.verdict == UNTRIED.verdict else "bad"
        return card(headline(self.verdict, self.details), tone=tone)


UNTRIED = Feedback(
    False, "Not attempted yet.", "Fill in the cell above, run it, then run this one."
)


def check_answer(answer: Any, right: Any, *, noun: str = "entry") -> Feedback:
    """Compare a worked answer with the right one, and point at the slip without giving it away.

    >>> check_answer({4: "loss", 5: "loss"}, {4: "loss", 5: "win"}, noun="pile")
    Not yet. Look again at pile 5, where you have 'loss'.
    """
    parts = answer.values() if isinstance(answer, Mapping) else [answer]
    if all(map(is_blank, parts)):
        return UNTRIED
    slip = _difference(answer, right, noun)
    return Feedback(False, "Not yet.", slip) if slip else Feedback(True, "Right.", "")


def _difference(answer: Any, right: Any, noun: str) -> str:
    if isinstance(right, Mapping):
        if not isinstance(answer, Mapping):
            return f"Give a dict with an answer for each {noun}, not {brief(answer)}."
        blank = [key for key in right if is_blank(answer.get(key))]
        for key in right:
            if key not in blank and not agree(answer[key], right[key]):
                return f"Look again at {noun} {key}, where you have {brief(answer[key])}."
        return f"Right so far, but {noun} {blank[0]} has no answer." if blank else ""
    if isinstance(right, set):
        given = list(answer) if isinstance(answer, list | tuple | set | range) else [answer]
        if extra := [each for each in given if not any(agree(each, one) for one in right)]:
            return f"Look again at {noun} {brief(extra[0])}: it does not belong."
        missing = [one for one in right if not any(agree(each, one) for each in given)]
        return f"All of those belong, but {len(missing)} more should be there." if missing else ""
    if is_number(answer) and is_number(right) and not agree(answer, right):
        return f"{answer} is too {'high' if answer > right else 'low'}."
    return "" if agree(answer, right) else f"It is not {brief(answer)}."


def check_move(game: Game, move: Any, position: Any = None) -> Feedback:
    """Is `move` a best move? If not, say how the opponent answers it.

    >>> from nimkit import Sticks
    >>> check_move(Sticks(10), 1)
    Not yet. That leaves 9, and your opponent can take 1, leaving you 8, which is a loss.
    """
    match, solver = Match(game, position), solver_for(game)
    if is_blank(move):
        return UNTRIED
    try:
        left = match.after(tuple(move) if isinstance(move, list) else move).position
    except NimkitError as error:
        return Feedback(False, "Not yet.", str(error))
    worth = -solver.value(left)
    if worth == solver.value(match.position):
        return Feedback(True, "Right.", "")
    told = f"That leaves {position_words(game, left)}"
    for reply in solver.best_moves(left)[:1]:
        back = position_words(game, game.moves(left)[reply])
        told += f", and your opponent can {move_words(game, left, reply)}, leaving you {back}"
    return Feedback(False, "Not yet.", f"{told}, which is a {result_word(worth)}.")


def agree(answer: Any, right: Any) -> bool:
    """Equal, however it was typed. Where `right` is a set, order does not matter."""
    if isinstance(right, set):
        listed = isinstance(answer, list | tuple | set | range)
        return (listed or answer is None) and not _difference(answer or [], right, "")
    if isinstance(right, list | tuple) and isinstance(answer, list | tuple):
        return len(answer) == len(right) and all(map(agree, answer, right))
    if isinstance(answer, str):
        typed = answer.strip().lower()
        return WORDS.get(typed, typed) == str(right).lower()
    if is_number(answer) and is_number(right):
        return bool(answer == right or abs(answer - right) < 1e-9)
    return (answer == right) is True or (getattr(answer, "ndim", 1) == 0 and bool(answer == right))
