"""Work backwards from the end of a game. Values, distances and counts are all found this way."""

import random
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from nimkit.games.checks import legal_moves, loop_error
from nimkit.games.game import Game, Position
from nimkit.solvers.budget import Budget, bulk, visit_steps
from nimkit.solvers.dice import refuse_dice
from nimkit.support.errors import NimkitError, TooBig

Answer = TypeVar("Answer")
SUSPICIOUSLY_LONG = 5_000  # moves in one game
UNKNOWN: Any = object()


def work_backwards(
    game: Game,
    start: Position,
    answers: dict[Position, Answer],
    settle: Callable[[Position, list[Answer]], Answer],
    budget: Budget,
    follow: Callable[[Position], Iterable[Position]] | None = None,
) -> Answer:
    """Answer `start`, having first answered every position that can come after it.

    `settle(position, answers for the positions one move on)` gives a position's answer, and
    `follow(position)` chooses those next positions (by default, all of them). Only finished
    answers go into `answers`, so an interruption leaves it right.
    """
    known, dice = len(answers), random.getstate()
    answer = _answer_all(game, start, answers, settle, budget, follow)
    try:
        if not known or random.getstate() != dice:
            refuse_dice(game, islice(reversed(answers), len(answers) - known), dice)
    except NimkitError:
        answers.clear()
        raise
    return answer


def _answer_all(
    game: Game,
    start: Position,
    answers: dict[Position, Answer],
    settle: Callable[[Position, list[Answer]], Answer],
    budget: Budget,
    follow: Callable[[Position], Iterable[Position]] | None,
) -> Answer:
    # Recursion would overflow Python's stack in a long game, so we keep the line of play
    # ourselves. With each position goes what was left to do at the one before it.
    line: dict[Position, tuple[Iterator[Position], list[Answer]]] = {}
    waiting: Iterator[Position] = iter([start])
    found: list[Answer] = []
    longest, per_position, per_move = -1, 0, 0
    try:
        while True:
            for position in waiting:
                answer = answers.get(position, UNKNOWN)
                if answer is UNKNOWN:
                    break
                found.append(answer)
            else:
                if not line:
                    return found[0]
                position, (waiting, before) = line.popitem()
                answers[position] = answer = settle(position, found)
                found = before
                found.append(answer)
                continue

            if position is None:
                legal_moves(game, next(reversed(line)))  # explains the mistake
            if position in line:
                raise loop_error(game, line, position)
            if follow:
                after = tuple(follow(position))
            else:  # checking every position here would cost as much as the search itself
                moves = game.moves(position)
                after = (*(moves if type(moves) is dict else legal_moves(game, position)).values(),)
            if len(line) > longest:  # all that waits along the longest line is in memory at once
                longest, size = len(line), bulk(position)
                per_position, per_move = visit_steps(position, size)
                budget.spend(max(len(after), 3) * (1 + size))
            budget.spend(per_position + len(after) * per_move)
            line[position] = waiting, found
            waiting, found = iter(after), []
    except TypeError:
        if line:
            legal_moves(game, next(reversed(line)))  # explains a position that cannot be a key
        raise
    except TooBig:
        if budget.spent > budget.limit and len(line) > SUSPICIOUSLY_LONG:
            raise budget.too_big(
                f"play was still going after {len(line):,} moves, so check that the game "
                "always ends and try a smaller start"
            ) from None
        raise
    finally:
        line.clear()  # Jupyter keeps the last traceback, and all that its frames hold
