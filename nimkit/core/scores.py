"""What is known of a game's scores: its declared `best_score`, and what a few games show."""

from math import inf

from nimkit.core.dice import has_dice
from nimkit.core.errors import NimkitError, brief, is_number
from nimkit.core.game import Game, Position
from nimkit.core.inheritance import author_of, is_current, same_rules
from nimkit.core.sample import sample_of
from nimkit.core.strategy import is_built_in
from nimkit.core.validation import exact, final_score


def best_score(game: Game) -> float:
    """A number that no score passes in either direction. If none is declared, it is infinity.

    >>> from nimkit import NumberTree, TicTacToe
    >>> best_score(TicTacToe()), best_score(NumberTree([3, -5]))
    (1, 5)
    """
    best, author = game.best_score, author_of(game, "best_score")
    # Our own `score` methods call nothing that could change their range.
    is_ours = is_built_in(game.score) and same_rules(game, author, "score")
    if best is None or callable(best) or not (is_ours or is_current(game, "best_score")):
        return inf
    if not is_number(best) or best <= 0:
        raise NimkitError(
            f"{type(game).__name__}.best_score is {brief(best)}: make it a number above 0 that no "
            "score passes in either direction, such as 1."
        )
    return exact(best) if has_dice(game) else best  # as its scores are


def lost_shortcut(game: Game) -> str:
    """Words for a message, if new rules have cost a game its parent's solver or `best_score`."""
    solver, best = author_of(game, "solver_class"), author_of(game, "best_score")
    if solver is not Game and not is_current(game, "solver_class"):
        return f", whose new rules cannot use {solver.__name__}'s fast solver,"
    if best is not Game and not is_current(game, "best_score") and best_score(game) == inf:
        return f", whose new rules cannot use {best.__name__}'s best_score,"
    return ""


def checked_score(game: Game, position: Position, best: float) -> float:
    """The final score, for a search that relies on none passing the `best`."""
    if abs(score := final_score(game, position)) > best:
        refuse_a_score_past(game, score, best)
    return score


def refuse_a_score_past(game: Game, score: float, best: float) -> None:
    if abs(score) > best:
        raise NimkitError(
            f"{type(game).__name__}.score gave {brief(score)}, which passes best_score = {best}: "
            f"make best_score at least {abs(score)}, or remove it."
        )


def pays_off(game: Game) -> bool:
    """Can a game end on any score but 1, 0 or -1?"""
    if is_built_in(game.score) and best_score(game) == 1:
        return False
    return any(score not in (-1, 0, 1) for score, _ in sample_of(game).endings)
