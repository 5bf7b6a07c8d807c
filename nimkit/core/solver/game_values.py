"""`Values` for a game's own positions: one question at a time, or the whole game at once."""

from functools import cached_property

from nimkit.core.dice import same_value
from nimkit.core.game import Game, Move, Position
from nimkit.core.scores import best_score, checked_score
from nimkit.core.solver.backwards import Survey, Surveyor
from nimkit.core.solver.node import Component, Node
from nimkit.core.solver.values import Values
from nimkit.core.support.limits import PER_ENTRY, Budget, counted_moves, current_budget, size_of
from nimkit.core.turns import Turns


class GameValues(Values):
    """The solver's answers where it has met a loop. A question adds all that can follow it."""

    def __init__(self, game: Game) -> None:
        self.turns = Turns(game)
        super().__init__(game, self._node_at, self.turns.has_dice)

    @cached_property
    def _best_score(self) -> float:
        return best_score(self.game)

    def _moves(self, position: Position) -> dict[Move, Position]:
        return counted_moves(self.game, position)

    def _node_at(self, position: Position) -> Node:
        if not (moves := self._moves(position)):
            return Node(score=checked_score(self.game, position, self._best_score))
        chances = self.turns.possible_outcomes(position, moves)
        onward = [moves[move] for move in chances or moves]
        return Node(onward, self.turns.signs(position, onward), chances)

    def value(self, position: Position) -> float:
        self._reach(position)
        return super().value(position)

    def distance(self, position: Position) -> int:
        self._reach(position)
        return self.lengths[position]

    def _reach(self, position: Position) -> None:
        if position in self.bounds:
            return
        if len(self.bounds) * (size_of(position) + PER_ENTRY) > current_budget().memory:
            self.bounds, self.lengths = {}, {}  # earlier questions must leave room for this one
        self.add(position)


class Solved(GameValues):
    """Every position's moves and value, and an order that begins at the end."""

    def __init__(self, game: Game, start: Position, task: str, limit: int | None = None) -> None:
        super().__init__(game)
        self.start = start
        self.repeating: list[Position] = []  # the positions that can come back
        self._heights: dict[Position, int] = {}  # the most components from each to an ending
        with Budget(task, limit):
            self.moves: Survey = (found := Surveyor(game, start))
            self.add(start)
            self.moves = found.nearest_first()
            for position in self.moves:
                if position not in self.bounds:  # only an outcome with no chance leads there
                    self.add(position)
        self.values = {
            at: self.value(at) if self.loop else low for at, (low, _) in self.bounds.items()
        }
        order = sorted(self.moves, key=self._heights.__getitem__)
        self.end_first = {position: self.moves[position] for position in order}

    def _moves(self, position: Position) -> dict[Move, Position]:
        return self.moves[position]

    def _settle(self, component: Component) -> None:
        super()._settle(component)
        below = [self._heights.get(to) for node in component.values() for to in node.onward]
        if None in below:
            self.repeating += component
        height = 1 + max(filter(None, below), default=0)
        self._heights.update(dict.fromkeys(component, height))

    def worth(self, position: Position, move: Move) -> float:
        """The value of a move, to the player who makes it."""
        after = self.moves[position][move]
        return self.turns.sign(position, after) * self.values[after]

    def best_moves(self, position: Position) -> list[Move]:
        return [move for move in self.moves[position] if self.keeps(position, move)]

    def keeps(self, position: Position, move: Move) -> bool:
        """Is the move worth as much as the position?"""
        worth, value = self.worth(position, move), self.values[position]
        return worth == value or same_value(self.game, worth, value)
