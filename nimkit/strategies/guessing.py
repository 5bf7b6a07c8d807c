"""Choose a move where nothing can be proved, in whatever is left of the budget.

A game with an `estimate` is searched ever deeper with alpha-beta, or with expectimax if it has
dice. Any other gets Monte Carlo tree search. A game's solver may bring a `best_guess` of its own.
"""

from inspect import signature
from math import inf
from random import Random

from nimkit.core.dice import chances_at, has_dice
from nimkit.core.errors import NimkitError, brief, is_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.inheritance import applies, same_rules
from nimkit.core.scores import pays_off
from nimkit.core.solver.deepening import Deepening
from nimkit.core.solver.general import Solver
from nimkit.core.strategy import Guess
from nimkit.core.support.limits import PER_ENTRY, SMALL_MEMORY, at_most, size_of
from nimkit.core.support.prose import count
from nimkit.core.validation import final_score, legal_moves
from nimkit.strategies.monte_carlo import MctsNode, MctsTree
from nimkit.strategies.playouts import Playouts

PAYOFF_EXPLORATION = 0.5  # most scores are far smaller than the largest
ENOUGH_GAMES = 10  # for their average to be worth showing
LARGEST = 1e100  # an infinite estimate counts as this much, so that averages can be taken


def guess_move(solver: Solver, position: Position, moves: list[Move]) -> Guess:
    """The most promising of these `moves`."""
    if own := getattr(solver, "best_guess", None):
        return own(position)  # type: ignore[no-any-return]
    return guess(solver.game, position, moves)


def guess(game: Game, position: Position, moves: list[Move]) -> Guess:
    """The same, with what the position seems to be worth. At a roll, give all its outcomes."""
    has_estimate = applies(game, "estimate") and not same_rules(game, Game, "estimate")
    found = (_look_ahead if has_estimate else _play_games)(game, position, moves)
    return found or Guess(moves[0], "")


class TunedTree(MctsTree):
    """The textbook's search, among some of the moves, with a few changes that win more games."""

    def __init__(self, game: Game, position: Position, moves: list[Move]) -> None:
        super().__init__(game, position, Random(0))
        self.root.moves = {move: self.root.moves[move] for move in moves}
        self.root.untried = [move for move in self.root.untried if move in self.root.moves]
        self._playouts = Playouts(game, self._chance, extra_turns=True)
        # They are taken from the end, and there may be no time for all.
        self.root.untried.sort(key=lambda move: self._turns.sign(position, self.root.moves[move]))
        if pays_off(game):
            self._exploration = PAYOFF_EXPLORATION
        else:  # a guess may take it that nothing beats a win, though no `best_score` says so
            self._outright_win = 1

    def _child(self, node: MctsNode, after: Position) -> MctsNode:
        """Whoever has an extra turn, or can take one, gets a head start."""
        child = super()._child(node, after)
        if self._playouts.likes_extra_turns:
            signs = (self._turns.sign(after, each) for each in child.moves.values())
            child.head_start = 2 if child.sign > 0 or 1 in signs else 0
        return child


def _play_games(game: Game, position: Position, moves: list[Move]) -> Guess | None:
    tree = None
    with at_most(1):
        tree = TunedTree(game, position, moves)
        while tree.root.proved is None:
            tree.grow()
    if not tree or not (games := tree.root.visits):
        return None
    move = tree.choice()
    chosen, value = tree.root.children[move], None
    if chosen.visits >= ENOUGH_GAMES and not tree.root.chances:
        value = float(chosen.average)
    elif games >= ENOUGH_GAMES:  # the best of a few games is mostly luck, so take them all
        value = float(tree.root.total / games)
    return Guess(move, f"I played {count(games, 'random game')}", value)


class Scale:
    """Puts finished games and estimates on one scale."""

    def __init__(self, game: Game) -> None:
        self._game, self._is_plain, self._largest = game, not pays_off(game), 0.0
        self.win = 1.0  # what a score of 1 is worth
        try:
            signature(game.estimate).bind(game.start)
        except TypeError:
            raise NimkitError(
                f"{type(game).__name__}.estimate is given only a position: begin it with "
                "`def estimate(self, position):`, and guess for whoever is to move there."
            ) from None

    def update(self) -> None:
        """Where there are only wins, draws and losses, a win must outrank every estimate."""
        if self._is_plain:  # with dice it is averaged with them, so it must stay near them
            self.win = max(1, 1.01 * self._largest) if has_dice(self._game) else 2 * LARGEST

    def as_score(self, worth: float) -> float:
        """A search's result, in the units of `score`."""
        if not self._is_plain:
            return worth
        return max(-1, min(worth / max(1, self._largest), 1))

    def finished(self, position: Position) -> float:
        return self.win * final_score(self._game, position)

    def unfinished(self, position: Position) -> float:
        estimate = self._game.estimate(position)
        if type(estimate) is not int and not is_number(estimate):
            raise NimkitError(
                f"{type(self._game).__name__}.estimate({brief(position)}) gave {brief(estimate)}: "
                "it must return a number, higher when things are better for the player to move."
            )
        if not -self._largest <= estimate <= self._largest:
            estimate = max(-LARGEST, min(estimate, LARGEST))
            self._largest = max(self._largest, abs(estimate))
        return float(estimate)


def _look_ahead(game: Game, position: Position, moves: list[Move]) -> Guess | None:
    scale, legal, order = Scale(game), legal_moves(game, position), list(moves)
    bytes_each = 2 * (len(legal) + 4) * (size_of(position) + PER_ENTRY)
    search = Deepening(game, scale.finished, scale.unfinished, SMALL_MEMORY // bytes_each)
    chances, found, before = chances_at(game, position, legal), None, None
    with at_most(1):
        while search.next_round():
            scale.update()
            how = f"I looked {count(search.depth, 'move')} ahead with the game's estimate"
            if chances:
                worths = {move: search.worth(position, legal[move], -inf, inf) for move in chances}
                average = sum(chance * worths[move] for move, chance in chances.items())
                found = Guess(order[0], how, scale.as_score(average))
                continue
            # The last best move comes first, so even a round that is cut short improves on it.
            best = -inf
            for move in list(order):
                if (worth := search.worth(position, legal[move], best, inf)) > best:
                    best = worth
                    order.insert(0, order.pop(order.index(move)))
                    if worth > -LARGEST or not found:
                        # An estimate favours whoever moved last, so two depths are averaged.
                        steady = worth if before is None else (worth + before) / 2
                        found = Guess(move, how, scale.as_score(steady))
            if abs(before := best) > LARGEST:
                break  # it has seen the end. If all is lost, the last choice holds out longest
    return found
