"""A strategy's answers beside the solver's: where play can go, and which answers are wrong."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from nimkit.core.dice import Chances
from nimkit.core.game import Move, Position
from nimkit.core.solver.backwards import components
from nimkit.core.solver.game_values import Solved
from nimkit.core.solver.loops import shortest_loop
from nimkit.referee.mistakes import Mistake
from nimkit.referee.tabulate import Table

Place = tuple[Position, bool]  # a position, and whether the strategy is to move there
Options = Callable[[Place], Iterable[Move]]


class Conduct:
    """The `table` of a strategy's answers in a `solved` game."""

    def __init__(self, table: Table, solved: Solved) -> None:
        self.table, self.solved = table, solved

    def chances(self, place: Place) -> Chances | None:
        """At a roll, the outcomes that can happen."""
        return self.solved.turns.possible_outcomes(place[0], self.solved.moves[place[0]])

    def options(self, place: Place) -> list[Move]:
        """The moves that may be made there: the strategy's own, or any of the opponent's."""
        position, its_turn = place
        chosen = self.table.get(position, ()) if its_turn else self.solved.moves[position]
        return list((self.solved.turns.has_dice and self.chances(place)) or chosen)

    def after(self, place: Place, move: Move) -> Place:
        position, its_turn = place
        after = self.solved.moves[position][move]
        return after, its_turn == (self.solved.turns.sign(position, after) > 0)

    def value(self, place: Place) -> float:
        """For the strategy, under best play by both sides."""
        position, its_turn = place
        return self.solved.values[position] * (1 if its_turn else -1)

    def mistake(self, position: Position, offered: Iterable[Move]) -> Mistake | None:
        """The first of these moves that lowers the value, or else that lets a win go round."""
        solved, value = self.solved, self.solved.values[position]
        for played in offered:
            if not solved.keeps(position, played):
                better = solved.best_moves(position)
                return Mistake(position, played, better, value, solved.worth(position, played))
        if loops := self._endless_wins.get((position, True)):
            better = self._making_progress(position, loops)
            for played in offered if better else ():
                if played not in better and self._gets_no_nearer(position, played, loops):
                    loop = self.round_again((position, True), [played])
                    return Mistake(position, played, better, value, 0, loop=tuple(loop))
        return None

    def _making_progress(self, position: Position, loops: set[Place]) -> list[Move]:
        solved = self.solved
        best = solved.best_moves(position)
        if solved.turns.has_dice:
            return [move for move in best if self.after((position, True), move) not in loops]
        sooner = solved.lengths[position] - 1
        return [move for move in best if solved.lengths[solved.moves[position][move]] == sooner]

    def _gets_no_nearer(self, position: Position, move: Move, loops: set[Place]) -> bool:
        after, lengths = self.after((position, True), move), self.solved.lengths
        return after in loops and lengths.get(after[0], 0) >= lengths.get(position, 0)

    @cached_property
    def _endless_wins(self) -> dict[Place, set[Place]]:
        """Where play can go round for ever while the strategy keeps a won value."""

        def keeping(place: Place) -> list[Move]:
            options = self.options(place) if self.value(place) > 0 else []
            is_roll = bool(self.chances(place))
            return [move for move in options if is_roll or self.solved.keeps(place[0], move)]

        return self.loops(keeping)

    def loops(self, options: Options) -> dict[Place, set[Place]]:
        """Each place at which these moves can go round for ever, with all that share its loops."""
        onward = self.endless(options)
        groups: dict[Place, set[Place]] = {}
        for start in onward:
            for group in components(start, onward.__getitem__, done=groups):
                repeats = len(group) > 1 or group[0] in onward[group[0]]
                groups.update(dict.fromkeys(group, set(group) if repeats else set()))
        return {place: group for place, group in groups.items() if group}

    def endless(self, options: Options) -> dict[Place, list[Place]]:
        """The places from which the opponent can be sure that play goes on, with the ways on."""
        places = [(at, its_turn) for at in self.solved.repeating for its_turn in (True, False)]
        onward = {place: [self.after(place, move) for move in options(place)] for place in places}
        # With dice a game is judged by its average, so a tie is a matter of luck too.
        has_dice = self.solved.turns.has_dice
        by_luck = {place for place in places if has_dice and (place[1] or self.chances(place))}
        has_shrunk = True
        while has_shrunk:
            has_shrunk = False
            for place, afters in list(onward.items()):
                stays = [after in onward for after in afters]
                if not any(stays) or (place in by_luck and not all(stays)):
                    del onward[place]
                    has_shrunk = True
        return {place: [to for to in afters if to in onward] for place, afters in onward.items()}

    def round_again(self, place: Place, first: list[Move]) -> list[Move]:
        """The fewest moves that bring play back to a place, beginning with one of the `first`."""

        def onward(at: Place) -> dict[Place, Move]:
            moves = first if at == place else self.options(at)
            return {self.after(at, move): move for move in moves}

        return [onward(at)[to] for at, to in pairwise(shortest_loop(place, onward))]
