"""What is known of a game's scores: its declared `best_score`, and what a few games show."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from random import Random

from nimkit.core.errors import NimkitError, brief, is_number
from nimkit.core.game import Game, Position
from nimkit.core.inheritance import author_of, is_current, same_rules
from nimkit.core.strategy import is_built_in
from nimkit.core.validation import final_score, legal_moves, read_position

GAMES, MOST_MOVES_LISTED = 30, 5_000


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
    return best


def checked_score(game: Game, position: Position, best: float) -> float:
    """The final score, for a search that relies on none passing the `best`."""
    if abs(score := final_score(game, position)) > best:
        raise NimkitError(
            f"{type(game).__name__}.score gave {brief(score)}, which passes best_score = {best}: "
            f"make best_score at least {abs(score)}, or remove it."
        )
    return score


def pays_off(game: Game) -> bool:
    """Can a game end on any score but 1, 0 or -1?"""
    if is_built_in(game.score) and best_score(game) == 1:
        return False
    with suppress(Exception):  # a fault is for the tool that meets it to explain
        return any(final_score(game, end) not in (-1, 0, 1) for end in some_endings(game))
    return False


def some_endings(game: Game) -> Iterator[Position]:
    """Where some random games finish. They are the same games each time, and soon over."""
    chance, listed = Random(0), 0
    for _ in range(GAMES):
        position = read_position(game)
        while moves := list(legal_moves(game, position).values()):
            position, listed = chance.choice(moves), listed + len(moves)
            if listed > MOST_MOVES_LISTED:
                return
        yield position
