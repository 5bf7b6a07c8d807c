"""Feedback on answers worked by hand. It never raises for a wrong one, so Run All goes on."""

import re
from collections.abc import KeysView, Mapping
from fractions import Fraction
from typing import Any

from nimkit.core.dice import has_dice, same_value
from nimkit.core.errors import NimkitError, brief, is_bool, is_number
from nimkit.core.game import Game
from nimkit.core.game_check import warn_of_doubts
from nimkit.core.match import Match
from nimkit.core.solver.solution import solver_for
from nimkit.core.turns import sign_after
from nimkit.drawing.boards import look, move_words, position_words, rules_words
from nimkit.drawing.match_strip import named_movers, story, story_words
from nimkit.referee.feedback import LABELS, RESULT_WORDS, UNTRIED, Feedback, Picture, judged
from nimkit.referee.guard.student_errors import is_blank
from nimkit.referee.mistakes import worth_words

SEVERAL = (list, tuple, set, frozenset, range, KeysView)


def check_answer(answer: Any, right: Any, *, noun: str = "entry") -> Feedback:
    """Compare a worked answer with the right one, and point at the mistake without giving it away.

    >>> check_answer({4: "loss", 5: "loss"}, {4: "loss", 5: "win"}, noun="pile")
    Not yet. Look again at pile 5, where you have 'loss'.
    """
    parts = answer.values() if isinstance(answer, Mapping) else [answer]
    if all(map(is_blank, parts)):
        return UNTRIED
    failure = _difference(answer, right, noun)
    return judged(not failure, failure)


def _difference(answer: Any, right: Any, noun: str) -> str:
    if isinstance(right, Mapping):
        if not isinstance(answer, Mapping):
            return f"Give a dict with an answer for each {noun}, not {brief(answer)}."
        given = {key: answer.get(key, answer.get(str(key))) for key in right}
        blank = [key for key in right if is_blank(given[key])]
        for key in right:
            if key not in blank and not agree(given[key], right[key]):
                if form := form_needed(given[key], right[key]):
                    return f"For {noun} {key} you have {brief(given[key])}: write {form}."
                return f"Look again at {noun} {key}, where you have {brief(given[key])}."
        return f"Right so far, but {noun} {blank[0]} has no answer." if blank else ""
    if isinstance(right, set):
        listed = _listed(answer, right)
        if extra := [each for each in listed if not any(agree(each, one) for one in right)]:
            if form := form_needed(extra[0], next(iter(right), None)):
                return f"You have {brief(extra[0])}: write a list in which each {noun} is {form}."
            return f"Look again at {noun} {brief(extra[0])}: it does not belong."
        missing = [one for one in right if not any(agree(each, one) for each in listed)]
        lead = "All of those belong" if listed else "Your list is empty"
        return f"{lead}, but {len(missing)} more should be there." if missing else ""
    if agree(answer, right):
        return ""
    if form := form_needed(answer, right):
        return f"You have {brief(answer)}: write {form}."
    if is_number(right):
        return f"{answer} is too {'high' if _read(answer) > right else 'low'}."
    return f"It is not {brief(answer)}."


def form_needed(answer: Any, right: Any) -> str:
    """How to write an answer that cannot be read as the kind of thing that `right` is."""
    meant = _read(answer)
    is_label = isinstance(meant, str) and meant in RESULT_WORDS
    if is_number(right) and not is_number(meant):
        return (
            "a number, with 1 for a win, 0 for a draw and -1 for a loss" if is_label else "a number"
        )
    if isinstance(right, str) and _read(right) in RESULT_WORDS and not is_label:
        return 'a word in quotes, such as "win" or "loss"'
    return ""


def _read(answer: Any) -> Any:
    """What text means: a label in its usual spelling, a number, or else itself in lower case."""
    if not isinstance(answer, str):
        return answer
    text = answer.strip().lower().replace("−", "-")
    if re.fullmatch(r"[-+]?\d{1,30}(\.\d{1,30}|/[1-9]\d{0,30})?", text):
        return Fraction(text)
    return LABELS.get(text.rstrip(".!").removeprefix("a "), text)


def _listed(answer: Any, right: Any) -> list[Any]:
    """The entries of an answer, which may be one entry alone or text such as "4, 5"."""
    if isinstance(answer, str) and not any(agree(answer, one) for one in right):
        return [word for word in re.split(r"[\s,;()\[\]{}]+", answer) if word not in ("", "and")]
    return list(answer) if isinstance(answer, SEVERAL) else [answer]


def check_move(game: Game, move: Any, position: Any = None) -> Feedback:
    """Is `move` a best move? If not, say how the opponent answers it.

    >>> from nimkit import Sticks
    >>> check_move(Sticks(10), 1)
    Not yet. That leaves 9, and your opponent can take 1, leaving you 8, which is a loss.
    """
    match, solver = Match(game, position), solver_for(game)
    warn_of_doubts(game)
    if match.chances:
        raise NimkitError("Dice choose the move there: give a position where a player chooses.")
    if is_blank(move):
        return UNTRIED
    try:
        played = match.after(tuple(move) if isinstance(move, list) else move)
    except NimkitError as error:
        spellings = [str(each).replace(" ", "") for each in game.moves(match.position)]
        if isinstance(move, str) and move.replace(" ", "") in spellings:
            return judged(False, f"You have the text {brief(move)}: write it without quotes.")
        return judged(False, f"{error} {rules_words(game)}".strip())
    left = played.position
    with solver.working():
        worth = sign_after(game, match.position, left) * solver.value(left)
        best = solver.value(match.position)
        if same_value(game, worth, best):
            return judged(True)
        replies = solver.best_moves(left)[:1]
    outcome = worth_words(game, worth, best)[0]
    outcome += "" if outcome == "a loss" else " for you. Another move does better"
    shown = played.after(*replies) if replies else played
    alternates = (*shown.movers, shown.turn) in [(1, 2), (1, 2, 1)] and not has_dice(game)
    if look(game, left).text_rows() or not alternates:  # too much to spell out, so it is drawn
        names = named_movers(shown, ["you", "opponent"])
        evidence = Picture(story(shown, names, [1]), story_words(shown, names, [1]))
        return judged(False, f"With best play from here on, that move gives {outcome}.", evidence)
    told = f"That leaves {position_words(game, left)}"
    for reply in replies:
        back = position_words(game, game.moves(left)[reply])
        told += f", and your opponent can {move_words(game, left, reply)}, leaving you {back}"
    return judged(False, f"{told}, which is {outcome}.")


def agree(answer: Any, right: Any) -> bool:
    """Equal, however it was typed. Where `right` is a set, order does not matter."""
    if isinstance(right, set):
        listed = isinstance(answer, SEVERAL)
        return (listed or answer is None) and not _difference(answer or [], right, "")
    if isinstance(right, list | tuple) and isinstance(answer, list | tuple | str):
        entries = _listed(answer, ())
        return len(entries) == len(right) and all(map(agree, entries, right))
    if isinstance(answer, str):
        answer, right = _read(answer), _read(str(right) if is_bool(right) else right)
    if is_number(answer) and is_number(right):
        return bool(answer == right or abs(answer - right) < 1e-9)
    return (answer == right) is True or (getattr(answer, "ndim", 1) == 0 and bool(answer == right))
