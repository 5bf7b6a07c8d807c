"""List a game's positions from the end backwards, for the questions that need all of them."""

from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator

from nimkit.core.dice import chances_at, has_dice
from nimkit.core.errors import TooBig
from nimkit.core.game import Game, Move, Position
from nimkit.core.game_check import check_rules
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import (
    STEPS_TO_KEEP,
    Budget,
    counted_moves,
    current_budget,
    keep,
    refuse_if_huge,
)
from nimkit.core.support.recursion import Answer, Recursion, recurse, refuse_a_long_line

Survey = dict[Position, dict[Move, Position]]  # the moves from each position
Follow = Callable[[Position], Iterable[Position]]  # gives the positions one move on


def components(
    start: Position, follow: Follow, done: Container[Position]
) -> Iterator[list[Position]]:
    """The strongly connected components: groups of positions that can all lead to each other.

    A position that cannot come back is a group by itself. Each group comes after all those that
    it can lead to, and the caller must add it to `done`. This is the path-based algorithm.

    >>> onward, done = {1: [2], 2: [3, 4], 3: [2], 4: []}, set()
    >>> with Budget("Grouping"):
    ...     for group in components(1, onward.get, done):
    ...         done.update(group)
    ...         print(group)
    [4]
    [3, 2]
    [1]
    """
    budget = current_budget()
    numbers: dict[Position, int] = {}  # those that are in no group yet, in the order met
    firsts: list[int] = []  # the number at which each unfinished group begins
    explored: list[Position] = []
    line: list[tuple[Position, Iterator[Position], int]] = [(None, iter([start]), 0)]
    try:
        while line:
            for after in line[-1][1]:
                if after in numbers:  # a loop, so all that was met since belongs with it
                    while firsts[-1] > numbers[after]:
                        firsts.pop()
                elif after not in done:
                    firsts.append(len(numbers))
                    numbers[after], held = len(numbers), budget.waiting
                    line.append((after, iter(follow(after)), held))
                    break
            else:
                position, _, held = line.pop()
                explored.append(position)
                if line and firsts[-1] == numbers[position]:
                    group = explored[firsts.pop() - len(numbers) :]
                    for _ in group:
                        numbers.popitem()
                        explored.pop()
                    yield group
                    budget.waiting = held
    except TooBig:
        refuse_a_long_line(len(line) - 1, line[-1][0])
        raise
    finally:
        line.clear()  # Jupyter keeps the last traceback, and all that its frames hold
        numbers.clear()


def work_backwards(
    game: Game,
    start: Position,
    settle: Callable[[Position, list[Answer]], Answer],
    follow: Follow | None = None,
) -> dict[Position, Answer]:
    """An answer for `start` and all that can follow it, or `Loop` if a position can come back.

    `settle(position, answers for the positions one move on)` gives a position's answer.
    """
    answers: dict[Position, Answer] = {}

    def answer(position: Position) -> Recursion[Answer]:
        onward = tuple(follow(position) if follow else counted_moves(game, position).values())
        for after in onward:
            if after not in answers:
                yield (after,)
        answers[position] = settle(position, [*map(answers.__getitem__, onward)])
        return answers[position]

    recurse(game, answer, start)
    return answers


class Surveyor(Survey):
    """A `Survey` that lists a position's moves when they are first wanted, and keeps them."""

    def __init__(self, game: Game, start: Position) -> None:
        note_help()
        refuse_if_huge(game, start, STEPS_TO_KEEP)
        check_rules(game)
        self._game, self._start = game, start
        self._copies = {start: start}  # one copy of each saves memory, and time in look-ups

    def __missing__(self, position: Position) -> dict[Move, Position]:
        legal, copies = counted_moves(self._game, position).items(), self._copies
        moves = self[position] = {move: copies.setdefault(after, after) for move, after in legal}
        keep(position, moves)
        return moves

    def nearest_first(self) -> Survey:
        """The whole game, in breadth-first order."""
        ordered, waiting = {self._start: self[self._start]}, deque([self._start])
        while waiting:
            for after in self[waiting.popleft()].values():
                if after not in ordered:
                    ordered[after] = self[after]
                    waiting.append(after)
        return ordered


def survey(game: Game, start: Position, task: str, limit: int | None = None) -> Survey:
    """Every position with its moves, nearest to `start` first.

    >>> from nimkit import Sticks
    >>> survey(Sticks(), 2, "Surveying")
    {2: {1: 1, 2: 0}, 1: {1: 0}, 0: {}}
    """
    with Budget(task, limit):
        found = Surveyor(game, start)
        # Depth first, as the solver goes, so that an endless game gets the same complaint.
        for _ in components(start, lambda position: found[position].values(), done=found):
            pass
        return found.nearest_first()


def decisions(game: Game, moves: Survey) -> Survey:
    """The positions at which a player has a move to choose."""
    rolls = {at for at in moves if chances_at(game, at, moves[at])} if has_dice(game) else ()
    return {at: legal for at, legal in moves.items() if legal and at not in rolls}
