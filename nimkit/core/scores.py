"""What is known of a game's scores: its declared `best_score`, and what a few games show."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from random import Random
from time import monotonic

from nimkit.core.dice import has_dice
from nimkit.core.errors import NimkitError, brief, is_number
from nimkit.core.game import Game, Position
from nimkit.core.inheritance import author_of, is_current, same_rules
from nimkit.core.strategy import is_built_in
from nimkit.core.support.limits import size_of, someone_waits
from nimkit.core.support.tool_cache import cached
from nimkit.core.turns import Turns
from nimkit.core.validation import exact, final_score, legal_moves, read_position

GAMES, MOST_MOVES_LISTED, LARGEST_POSITION = 30, 5_000, 50_000
ENOUGH_ENDINGS = 8
SAMPLE_SECONDS = 0.3  # where a person waits; only a game with very slow moves needs them all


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
    return cached((pays_off, id(game)), lambda: _shows_a_payoff(game))


def _shows_a_payoff(game: Game) -> bool:
    with suppress(Exception):  # a fault is for the tool that meets it to explain
        return any(final_score(game, end) not in (-1, 0, 1) for end, _ in some_endings(game))
    return False


def one_sided_score(game: Game) -> str:
    """A sentence if one player wins every game, on scores of both signs, and otherwise "".

    That is what a textbook's score does, which is for X and not for the player to move.
    """
    if is_built_in(game.score):
        return ""
    winners, decided = set(), {}
    with suppress(Exception):  # a fault is for the tool that meets it to explain
        for end, player in some_endings(game):
            if score := final_score(game, end):
                winners.add(player if score > 0 else 3 - player)
                decided[end] = score > 0
            if len(winners) > 1:
                return ""
    if len(decided) < ENOUGH_ENDINGS or len(set(decided.values())) < 2:
        return ""
    return (
        f"In a sample of random games of {type(game).__name__}, the "
        f"{'first' if 1 in winners else 'second'} player won every game that was decided. If "
        "score is written for one side, such as +1 when X has won, write it for whoever would "
        "move next: -1 when the other player has won."
    )


def warn_of_a_one_sided_score(game: Game, stacklevel: int = 3) -> None:
    """For a tool whose answer has no room for words. It is no error, since it may be intended."""
    if observed := one_sided_score(game):
        warnings.warn(observed, stacklevel=stacklevel)


def some_endings(game: Game) -> Iterator[tuple[Position, int]]:
    """Where some random games finish, and the player to move there, 1 or 2.

    They are the same games each time, and soon over.
    """
    chance, listed, turns = Random(0), 0, Turns(game)
    deadline = monotonic() + SAMPLE_SECONDS if someone_waits() else inf
    for _ in range(GAMES):
        position, player = read_position(game), 1
        while moves := list(legal_moves(game, position).values()):
            after, listed = chance.choice(moves), listed + len(moves)
            position, player = after, turns.player_after(position, after, player)
            is_long = listed > MOST_MOVES_LISTED or monotonic() > deadline
            if is_long or size_of(position) > LARGEST_POSITION:
                return
        yield position, player
