"""Work backwards from the end of a game, for the questions that need every position."""

import random
from collections import deque
from collections.abc import Callable, Iterable

from nimkit.core.dice import average, chances_at, has_dice
from nimkit.core.game import Game, Move, Position
from nimkit.core.spot_checks import refuse_randomness
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import STEPS_TO_KEEP, Budget, counted_moves, keep, refuse_if_huge
from nimkit.core.support.recursion import Answer, Recursion, recurse
from nimkit.core.turns import Turns
from nimkit.core.validation import final_score

Survey = dict[Position, dict[Move, Position]]  # the moves from each position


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
    random_state = random.getstate()

    def answer(position: Position) -> Recursion[Answer]:
        onward = tuple(follow(position) if follow else counted_moves(game, position).values())
        for after in onward:
            if after not in answers:
                yield (after,)
        answers[position] = settle(position, [*map(answers.__getitem__, onward)])
        return answers[position]

    recurse(game, answer, start)
    refuse_randomness(game, reversed(answers), random_state)
    return answers


def survey(game: Game, start: Position, task: str, limit: int | None = None) -> Survey:
    """Every position with its moves, nearest to `start` first. A game with a loop is refused.

    >>> from nimkit import Sticks
    >>> survey(Sticks(), 2, "Surveying")
    {2: {1: 1, 2: 0}, 1: {1: 0}, 0: {}}
    """
    note_help()
    found: Survey = {}
    copies = {start: start}  # one copy of each position saves memory, and time in look-ups

    # Depth first, as the solver goes, so a loop or an endless game gets the same complaint.
    def follow(position: Position) -> list[Position]:
        legal = counted_moves(game, position).items()
        moves = found[position] = {move: copies.setdefault(after, after) for move, after in legal}
        keep(position, moves)
        return list(moves.values())

    with Budget(task, limit):
        refuse_if_huge(game, start, STEPS_TO_KEEP)
        work_backwards(game, start, lambda position, after: None, follow)
    nearest_first, waiting = {start: found[start]}, deque([start])
    while waiting:
        for after in found[waiting.popleft()].values():
            if after not in nearest_first:
                nearest_first[after] = found[after]
                waiting.append(after)
    return nearest_first


def decisions(game: Game, moves: Survey) -> Survey:
    """The positions at which a player has a move to choose."""
    rolls = {at for at in moves if chances_at(game, at, moves[at])} if has_dice(game) else ()
    return {at: legal for at, legal in moves.items() if legal and at not in rolls}


class Solved:
    """Every position's value, how long best play lasts, and an order that begins at the end."""

    def __init__(self, game: Game, start: Position, task: str, limit: int | None = None) -> None:
        turns = self.turns = Turns(game)
        moves = survey(game, start, task, limit)
        values: dict[Position, float] = {}
        lengths: dict[Position, int] = {}  # these mean nothing in a game with dice

        def settle(position: Position, longest: list[int]) -> int:
            if not (onward := moves[position].values()):
                values[position], lengths[position] = final_score(game, position), 0
                return 0
            worths = [turns.sign(position, after) * values[after] for after in onward]
            if turns.has_dice and (chances := turns.chances(position, moves[position])):
                values[position], lengths[position] = average(chances, worths), 0
                return 1 + max(longest)
            value = values[position] = max(worths)
            best = [
                lengths[after] for after, its in zip(onward, worths, strict=True) if its == value
            ]
            lengths[position] = 1 + (min(best) if value > 0 else max(best))
            return 1 + max(longest)

        with Budget(task, limit):
            left = work_backwards(game, start, settle, lambda at: moves[at].values())
        self.game = game
        self.start, self.moves, self.values, self.lengths = start, moves, values, lengths
        self.end_first = {at: moves[at] for at in sorted(moves, key=left.__getitem__)}

    def worth(self, position: Position, move: Move) -> float:
        """The value of a move, to the player who makes it."""
        after = self.moves[position][move]
        return self.turns.sign(position, after) * self.values[after]
