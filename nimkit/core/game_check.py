"""The one check of a student's game, which each tool runs once, on a small seeded sample.

What is surely wrong is refused. What is probably wrong gets a sentence beside the answer.
"""

import random
import warnings
from contextlib import suppress
from copy import deepcopy
from itertools import cycle, islice
from time import monotonic
from typing import Any

from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game, Position
from nimkit.core.inheritance import author_of, same_rules
from nimkit.core.sample import SAMPLE_SECONDS, Sample, sample_of
from nimkit.core.scores import best_score, refuse_a_score_past
from nimkit.core.strategy import is_built_in, random_state_restored
from nimkit.core.support.tool_cache import cached

RULES = ("moves", "turn", "chances", "score")
FEW_QUESTIONS, MANY_QUESTIONS = 60, 2_000
ENOUGH_GAMES = 8


def check_rules(game: Game) -> str:
    """Refuse a game that is surely wrong. If it is probably wrong, give a sentence, or else ""."""
    return cached((check_rules, id(game)), lambda: (_check(game), game))[0]  # so the id is kept


def warn_of_doubts(game: Game, stacklevel: int = 3) -> None:
    """The same, for a tool whose answer has no room for words."""
    if doubt := check_rules(game):
        warnings.warn(doubt, stacklevel=stacklevel)


def _check(game: Game) -> str:
    _refuse_a_hidden_method(game)
    if all(is_built_in(rule) for name in RULES if callable(rule := getattr(game, name, None))):
        return ""
    sample = sample_of(game)
    _refuse_changing_answers(sample)
    for score, _ in sample.endings:
        refuse_a_score_past(game, score, best_score(game))
    return (
        _misspelt_chances(game)
        or _one_mover(sample)
        or _parents_score(sample)
        or _one_sided_score(sample)
    )


def _refuse_a_hidden_method(game: Game) -> None:
    for name in RULES:
        held = getattr(game, name, None)
        hides = any(callable(vars(kind).get(name)) for kind in type(game).__mro__)
        if hides and held is not None and not callable(held):
            raise NimkitError(
                f"{type(game).__name__}.{name} is {brief(held)}, which hides the method of that "
                f"name: give that value another name, and let `def {name}(self, position):` "
                "return the answer for each position."
            )


def _refuse_changing_answers(sample: Sample) -> None:
    """Ask again in another order. Using `random` is no fault, for a game may shuffle its moves."""
    game, questions = sample.game, list(sample.answers)
    random.Random(0).shuffle(questions)
    many = MANY_QUESTIONS if sample.uses_random else min(FEW_QUESTIONS, 3 * len(questions))
    with random_state_restored():
        random.seed(1)
        for name, position in islice(cycle(questions), many):
            first, again = sample.answers[name, position], _asked(game, name, position)
            # Objects with no == of their own always differ, and so prove nothing.
            if first != again and deepcopy(first) == first:
                cure = "keep the player and all else that changes in the position, and not on self"
                if sample.uses_random:
                    cure = (
                        "for dice, let moves list every outcome of the roll, and add `turn` and "
                        "`def chances(self, position):`, which returns "
                        "{face: 1 for face in range(1, 7)} at a roll and None elsewhere"
                    )
                raise NimkitError(
                    f"{type(game).__name__}.{name}({brief(position)}) gave {brief(first)} and "
                    f"later {brief(again)}, but it must depend on the position alone: {cure}."
                )
            if monotonic() > sample.deadline + SAMPLE_SECONDS / 3:
                return


def _asked(game: Game, name: str, position: Position) -> Any:
    with suppress(Exception):
        return getattr(game, name)(position)
    return "an error"


def _misspelt_chances(game: Game) -> str:
    if game._has_dice or not callable(getattr(game, "chance", None)):
        return ""
    return (
        f"{type(game).__name__} has a method called chance but none called chances, so the players "
        "choose every move. If it is for dice, rename it."
    )


def _one_mover(sample: Sample) -> str:
    game = sample.game
    names = {brief(name) for (asked, _), name in sample.answers.items() if asked == "turn"}
    is_long = any(len(line) > 3 for line in sample.lines)
    # A game of luck for one player is common. But it has a score, or that player would always lose.
    is_solitaire = game._has_dice and not same_rules(game, Game, "score")
    if game._alternates or is_solitaire or len(names - {"None"}) != 1 or not is_long:
        return ""
    return (
        f"In a sample of games of {type(game).__name__}, turn always gave {min(names - {'None'})}, "
        "so one player makes every move. It must give the other player's name once the turn has "
        "passed, even if both place the same mark."
    )


def _parents_score(sample: Sample) -> str:
    game = sample.game
    ends = [position for asked, position in sample.answers if asked == "score"]
    if not (is_built_in(game.score) and (odd := next(filter(game._is_misjudged, ends), None))):
        return ""
    return (
        f"{type(game).__name__} has its own moves, but its score is still "
        f"{author_of(game, 'score').__name__}'s, which overlooks a line in the ending "
        f"{brief(odd)}. So its results may be wrong: write a score for these rules."
    )


def _one_sided_score(sample: Sample) -> str:
    """A textbook's score is for X. Then one player seems to win always, on scores of both signs."""
    games = dict(zip(map(tuple, sample.lines), sample.endings, strict=False))  # each once
    decided = [(score > 0, player) for score, player in games.values() if score]
    winners = {player if is_win else 3 - player for is_win, player in decided}
    is_telling = len(decided) >= ENOUGH_GAMES and len({is_win for is_win, _ in decided}) == 2
    if is_built_in(sample.game.score) or not is_telling or len(winners) > 1:
        return ""
    return (
        f"In a sample of random games of {type(sample.game).__name__}, the "
        f"{'first' if 1 in winners else 'second'} player won every game that was decided. If "
        "score is written for one side, such as +1 when X has won, write it for whoever would "
        "move next: -1 when the other player has won."
    )
