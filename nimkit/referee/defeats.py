"""Find the shortest game in which a strategy does worse than perfect play guarantees."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from nimkit.core.dice import same_value
from nimkit.core.game import Move
from nimkit.core.solver.node import Node
from nimkit.core.solver.values import Values, rounded
from nimkit.referee.conduct import Conduct, Options, Place
from nimkit.referee.mistakes import Mistake

FOR_EVER = "for ever"  # stands for all play that never ends


class Defeat(NamedTuple):
    seat: int  # the strategy's
    moves: list[Move]
    place: Place  # where they lead
    expects: tuple[float, float] | None = None  # with dice: its expected value, and perfect play's


def shortest_defeat(conduct: Conduct) -> Defeat | None:
    """A whole game, or else one that ends by going once round a loop, which is a draw.

    With dice, luck decides how any one game ends, so it stops at a mistake.
    """
    solved = conduct.solved
    if solved.turns.has_dice:
        return _costly_mistake(conduct)
    due = {seat: conduct.value((solved.start, seat == 1)) for seat in (1, 2)}

    def falls_short(seat: int, place: Place) -> bool:
        return not solved.moves[place[0]] and conduct.value(place) < due[seat]

    if found := _shortest(conduct, conduct.options, falls_short):
        return found
    loops = conduct.loops(conduct.options)
    if loops and (
        found := _shortest(conduct, conduct.options, lambda seat, at: due[seat] > 0 and at in loops)
    ):
        found.moves.extend(conduct.round_again(found.place, conduct.options(found.place)))
    return found


def _costly_mistake(conduct: Conduct) -> Defeat | None:
    game, worst = conduct.solved.game, _worst_values(conduct)

    def stands_to_lose(place: Place) -> bool:
        return not same_value(game, worst(place), conduct.value(place))

    def toward_a_mistake(place: Place) -> list[Move]:
        """The moves of best play against it, for as long as it stands to lose something."""
        options = conduct.options(place) if stands_to_lose(place) else []
        if conduct.chances(place):
            return options
        onward = {move: worst(conduct.after(place, move)) for move in options}
        return [move for move in options if same_value(game, onward[move], worst(place))]

    def mistake(place: Place) -> Mistake | None:
        position, its_turn = place
        is_its_choice = its_turn and position in conduct.table and stands_to_lose(place)
        return conduct.mistake(position, conduct.table[position]) if is_its_choice else None

    found = _shortest(conduct, toward_a_mistake, lambda seat, place: bool(mistake(place)))
    if not found or not (wrong := mistake(found.place)):
        return None
    start = conduct.solved.start, found.seat == 1
    expects = worst(start), conduct.value(start)
    return found._replace(moves=[*found.moves, wrong.played], expects=expects)


def _worst_values(conduct: Conduct) -> Callable[[Place], float]:
    """What the strategy can expect if every choice goes against it, even among its own ties.

    That is a game for one player, the opponent, whose score is minus the strategy's.
    """
    endless = conduct.endless(conduct.options)

    def node_at(place: Any) -> Node:
        if place == FOR_EVER:
            return Node(score=0)
        onward: list[Any] = [conduct.after(place, move) for move in conduct.options(place)]
        if not (chances := conduct.chances(place)) and place in endless:
            onward.append(FOR_EVER)
        return Node(onward, [1] * len(onward), chances, -conduct.value(place))

    values = Values(conduct.solved.game, node_at, has_dice=True)
    for its_turn in True, False:
        values.add((conduct.solved.start, its_turn))
    # Since endless play is on offer as an ending, the opponent's lower bound is the true value.
    return lambda place: rounded(-values.bounds[place][0])


def _shortest(
    conduct: Conduct, follow: Options, is_goal: Callable[[int, Place], bool]
) -> Defeat | None:
    """Breadth first, in both seats together."""
    came_from: dict[tuple[int, Place], tuple[Place, Move] | None] = {
        (seat, (conduct.solved.start, seat == 1)): None for seat in (1, 2)
    }
    waiting = deque(came_from)
    while waiting:
        seat, place = waiting.popleft()
        if is_goal(seat, place):
            played, goal = [], place
            while link := came_from[seat, place]:
                place, move = link
                played.append(move)
            return Defeat(seat, played[::-1], goal)
        for move in follow(place):
            if (after := (seat, conduct.after(place, move))) not in came_from:
                came_from[after] = place, move
                waiting.append(after)
    return None
