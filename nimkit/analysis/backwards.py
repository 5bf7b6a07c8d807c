"""Work backwards from the end of a game, for the questions that need every position."""

import random
from collections.abc import Callable, Iterable

from nimkit.backstage.answers import Position
from nimkit.backstage.dice import refuse_dice
from nimkit.backstage.recursion import Answer, Recursion, recurse
from nimkit.backstage.work import current_work
from nimkit.core.game import Game


def work_backwards(
    game: Game,
    start: Position,
    settle: Callable[[Position, list[Answer]], Answer],
    follow: Callable[[Position], Iterable[Position]] | None = None,
) -> dict[Position, Answer]:
    """An answer for `start`, and for every position that can come after it.

    `settle(position, answers for the positions one move on)` gives a position's answer, and
    `follow(position)` chooses those next positions (by default, all of them).
    """
    answers: dict[Position, Answer] = {}
    work, dice = current_work(), random.getstate()

    def answer(position: Position) -> Recursion[Answer]:
        onward = (*(follow(position) if follow else work.visit(game, position).values()),)
        for after in onward:
            if after not in answers:
                yield (after,)
        answers[position] = settle(position, [*map(answers.__getitem__, onward)])
        return answers[position]

    recurse(game, answer, start)
    refuse_dice(game, reversed(answers), dice)
    return answers
