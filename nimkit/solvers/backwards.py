"""Work backwards from the end of a game. Values, distances and counts are all found this way."""

from collections.abc import Callable, Iterable, Iterator
from sys import getsizeof
from typing import TypeVar

from nimkit.games.checks import legal_moves, loop_error
from nimkit.games.errors import TooBig
from nimkit.games.game import Game, Position
from nimkit.solvers.budget import Budget

Answer = TypeVar("Answer")
STEPS_PER_POSITION = 10  # keeping a position costs memory, which the limit must cover too
SUSPICIOUSLY_LONG = 5_000  # moves in one game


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
    # The line of play being explored. Recursion would overflow Python's stack in a long game.
    line: dict[Position, tuple[tuple[Position, ...], Iterator[Position]]] = {}
    position = start
    try:
        while start not in answers:
            if position in line:
                played = list(line)
                raise loop_error(game, [*played[played.index(position) :], position])
            after = tuple(follow(position) if follow else legal_moves(game, position).values())
            budget.spend((STEPS_PER_POSITION + len(after)) * (1 + getsizeof(position) // 200))
            line[position] = after, iter(after)
            while line:
                last, (after, unseen) = line.popitem()
                for position in unseen:
                    if position not in answers:
                        line[last] = after, unseen
                        break
                else:
                    answers[last] = settle(last, [answers[each] for each in after])
                    continue
                break
    except TooBig:
        if budget.spent > budget.limit and len(line) > SUSPICIOUSLY_LONG:
            raise budget.too_big(
                f"play was still going after {len(line):,} moves, so check that the game "
                "always ends and try a smaller start"
            ) from None
        raise
    finally:
        line.clear()  # Jupyter keeps the last traceback, and all that its frames hold
    return answers[start]
