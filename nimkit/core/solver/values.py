"""The value of every position, with or without loops, found one component at a time."""

from collections.abc import Callable, Sequence
from math import isfinite

from nimkit.core.dice import TOLERANCE, average
from nimkit.core.errors import Unsettled
from nimkit.core.game import Game, Position
from nimkit.core.solver.backwards import components
from nimkit.core.solver.loops import position_line, shortest_loop
from nimkit.core.solver.node import Bounds, Component, Node, exits
from nimkit.core.solver.retrograde import retrograde
from nimkit.core.solver.value_iteration import value_iteration
from nimkit.core.support.limits import spend
from nimkit.core.support.prose import number_words

DIGITS = 10  # after the point, in a value that is not exact


class Values:
    """What is known of the positions added so far. `node_at` says where each one leads."""

    def __init__(self, game: Game, node_at: Callable[[Position], Node], has_dice: bool) -> None:
        self.game, self._read, self._has_dice = game, node_at, has_dice
        self.bounds: dict[Position, Bounds] = {}  # they are equal unless dice meet a loop
        self.lengths: dict[Position, int] = {}  # of best play, where there are no dice
        self.loop: Sequence[Position] = ()  # one that was met
        self._widest = TOLERANCE  # that two bounds may be, and still count as one value

    def add(self, start: Position) -> None:
        """Settle all that can follow `start`. If the budget runs out, what is settled is kept."""
        nodes: Component = {}

        def follow(position: Position) -> Sequence[Position]:
            node = nodes[position] = self._read(position)
            return node.onward

        try:
            for group in components(start, follow, done=self.bounds):
                self._settle({position: nodes.pop(position) for position in group})
        finally:
            nodes.clear()  # Jupyter keeps the last traceback, and all that its frames hold

    def _settle(self, component: Component) -> None:
        position, node = next(iter(component.items()))
        repeats = len(component) > 1 or position in node.onward
        if not repeats and not (self._has_dice and any(map(self._is_rounded, node.onward))):
            self._back_up(position, node)
            return
        if repeats and not self.loop:
            self.loop = shortest_loop(position, lambda at: component.get(at, Node()).onward)
        beyond = exits(component)
        if any(each.chances for each in component.values()) or not all(map(self._is_met, beyond)):
            self.bounds |= value_iteration(component, {at: self.bounds[at] for at in beyond})
            return
        spend(sum(len(each.onward) for each in component.values()))
        known = {at: (self._middle(at), self.lengths.get(at, 0)) for at in beyond}
        for at, (value, length) in retrograde(component, known).items():
            self._label(at, value, length)

    def _back_up(self, position: Position, node: Node) -> None:
        """One position, from the exact values of those one move on."""
        onward, signs, chances, score = node
        worths = [sign * self.bounds[to][0] for to, sign in zip(onward, signs, strict=True)]
        value, length = average(chances, worths) if chances else max(worths, default=score), 0
        if not onward:
            self._widest = max(self._widest, abs(score) * 1e-12)  # a float has only 16 digits
        elif not self._has_dice:
            pairs = zip(onward, worths, strict=True)
            best = [self.lengths[after] for after, worth in pairs if worth == value]
            length = 1 + (min(best) if value > 0 else max(best))
        self._label(position, value, length)

    def _label(self, position: Position, value: float, length: int) -> None:
        self.bounds[position] = value, value
        if not self._has_dice:
            self.lengths[position] = length

    def _is_rounded(self, position: Position) -> bool:
        low, _ = self.bounds[position]
        return self._has_dice and type(low) is float and isfinite(low)

    def _is_met(self, position: Position) -> bool:
        low, high = self.bounds[position]
        return low == high or high - low <= self._widest

    def _middle(self, position: Position) -> float:
        low, high = self.bounds[position]
        return low if low == high else (low + high) / 2

    def value(self, position: Position) -> float:
        """For the player to move at a position that has been added."""
        if not self._is_met(position):
            low, high = (number_words(rounded(each)) for each in self.bounds[position])
            raise Unsettled(
                f"In {type(self.game).__name__} play may go on for ever, so the value of "
                f"{position_line(self.game, position)} is only known to lie between {low} and "
                f"{high}: change the rules so that no player can keep waiting."
            )
        return rounded(self._middle(position)) if self._has_dice else self._middle(position)


def rounded(value: float) -> float:
    """An expected value without the digits that value iteration cannot vouch for."""
    return round(value, DIGITS) + 0.0 if type(value) is float else value  # never -0.0
