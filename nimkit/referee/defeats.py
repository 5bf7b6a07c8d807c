"""Find the shortest game in which a strategy does worse than perfect play guarantees."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from nimkit.core.dice import average
from nimkit.core.game import Move, Position
from nimkit.core.solver.backwards import Solved
from nimkit.referee.tabulate import Table

Place = tuple[Position, bool]  # a position, and whether the strategy is to move there


class Defeat(NamedTuple):
    seat: int  # the strategy's
    moves: list[Move]
    expects: tuple[float, float] | None = None  # with dice: its expected value, and perfect play's


def shortest_defeat(table: Table, solved: Solved) -> Defeat | None:
    """A whole game; or with dice, where luck decides how any one game ends, up to a mistake."""
    if solved.turns.has_dice:
        return _costly_mistake(table, solved)

    due = {seat: _value(solved, (solved.start, seat == 1)) for seat in (1, 2)}

    def falls_short(seat: int, place: Place) -> bool:
        return not solved.moves[place[0]] and _value(solved, place) < due[seat]

    return _shortest(solved, lambda place: _options(table, solved, place), falls_short)


def _costly_mistake(table: Table, solved: Solved) -> Defeat | None:
    worst: dict[Place, float] = {}  # what it can expect if every choice goes against it

    def onward(place: Place, moves: Iterable[Move]) -> list[float]:
        return [worst[_after(solved, place, move)] for move in moves]

    for position, legal in solved.end_first.items():
        chances = solved.turns.chances(position, legal)
        for place in (position, True), (position, False):
            if chances:
                worst[place] = average(chances, onward(place, legal))
            else:
                worths = onward(place, _options(table, solved, place))
                worst[place] = min(worths, default=_value(solved, place))

    def toward_a_mistake(place: Place) -> list[Move]:
        """The moves of best play against it, for as long as it stands to lose something."""
        if worst[place] == _value(solved, place):
            return []
        if chances := solved.turns.chances(place[0], solved.moves[place[0]]):
            return [move for move, chance in chances.items() if chance]
        options = _options(table, solved, place)
        return [move for move in options if onward(place, [move]) == [worst[place]]]

    def mistakes(place: Place) -> list[Move]:
        position, its_turn = place
        options = table.get(position, ()) if its_turn else ()
        return [move for move in options if solved.worth(position, move) < solved.values[position]]

    def is_mistaken(seat: int, place: Place) -> bool:
        return worst[place] < _value(solved, place) and bool(mistakes(place))

    if not (found := _shortest(solved, toward_a_mistake, is_mistaken)):
        return None
    place = start = solved.start, found.seat == 1
    for move in found.moves:
        place = _after(solved, place, move)
    expects = worst[start], _value(solved, start)
    return Defeat(found.seat, [*found.moves, mistakes(place)[0]], expects)


def _shortest(
    solved: Solved, follow: Callable[[Place], list[Move]], is_goal: Callable[[int, Place], bool]
) -> Defeat | None:
    """Breadth first, in both seats together."""
    came_from: dict[tuple[int, Place], tuple[Place, Move] | None] = {
        (seat, (solved.start, seat == 1)): None for seat in (1, 2)
    }
    waiting = deque(came_from)
    while waiting:
        seat, place = waiting.popleft()
        if is_goal(seat, place):
            played = []
            while link := came_from[seat, place]:
                place, move = link
                played.append(move)
            return Defeat(seat, played[::-1])
        for move in follow(place):
            if (after := (seat, _after(solved, place, move))) not in came_from:
                came_from[after] = place, move
                waiting.append(after)
    return None


def _options(table: Table, solved: Solved, place: Place) -> list[Move]:
    position, its_turn = place
    return list(table.get(position, ()) if its_turn else solved.moves[position])


def _after(solved: Solved, place: Place, move: Move) -> Place:
    position, its_turn = place
    after = solved.moves[position][move]
    return after, its_turn == (solved.turns.sign(position, after) > 0)


def _value(solved: Solved, place: Place) -> float:
    """For the strategy, under best play by both sides."""
    position, its_turn = place
    return solved.values[position] * (1 if its_turn else -1)
