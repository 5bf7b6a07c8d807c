"""Monte Carlo tree search: play random games, and spend more of them on the moves that do well."""

from math import log, sqrt
from random import Random
from typing import Any

from nimkit.core.dice import average, chances_at, roll
from nimkit.core.errors import read_seed, whole_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.game_check import check_rules
from nimkit.core.scores import best_score, checked_score
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import Budget, keep, read_limit, spend
from nimkit.core.support.prose import count, number_words
from nimkit.core.support.tool_cache import cached
from nimkit.core.turns import Turns
from nimkit.core.validation import legal_moves, read_position
from nimkit.strategies.playouts import STEPS_PER_MOVE, Playouts

EXPLORATION = 1.0  # UCT's constant, for scores that run from -1 to 1


def mcts(playouts: int = 1_000, *, seed: int | None = 0, limit: int | None = None) -> "MonteCarlo":
    """The strategy that plays up to `playouts` random games before each move.

    It needs no evaluation function. Its choice depends only on the position and the `seed`.

    >>> from nimkit import TicTacToe
    >>> mcts(200)(TicTacToe(), "XX./OO./...")
    2
    """
    playouts, chance = whole_number(playouts, "playouts", least=1), read_seed(seed)
    return MonteCarlo(playouts, chance.getrandbits(32) if seed is None else seed, read_limit(limit))


class MctsNode:
    """A position in the growing tree. Its numbers are for the player to move there."""

    def __init__(
        self, game: Game, position: Position, chance: Random, best: float, sign: int
    ) -> None:
        self.sign = sign  # which turns them into numbers for whoever moved here
        self.position, self.visits, self.total = position, 0, 0.0
        self.head_start = 0  # so many games are credited as won before any is played
        self.children: dict[Move, MctsNode] = {}
        moves = legal_moves(game, position)
        keep(position, moves)
        self.moves, self.chances = moves, chances_at(game, position, moves)
        self.untried = chance.sample(list(moves), len(moves))
        self.proved = None if moves else checked_score(game, position, best)  # once known

    @property
    def average(self) -> float:
        """What the move to this node has scored, for whoever made it."""
        return self.sign * (self.total / self.visits if self.proved is None else self.proved)


class MctsTree:
    """The search from one position."""

    def __init__(self, game: Game, position: Position, chance: Random) -> None:
        self._game, self._chance, self._best_score = game, chance, best_score(game)
        self._turns, self._playouts = Turns(game), Playouts(game, chance)
        self._scale = 1.0  # the largest score met so far
        self._exploration, self._outright_win = EXPLORATION, self._best_score
        self.root = MctsNode(game, position, chance, self._best_score, 1)

    def grow(self) -> None:
        """One playout: select a line, add a node to it, play on at random, and back up."""
        line = [self.root, self._next(self.root)]
        while line[-1].proved is None and line[-1].visits:
            line.append(self._next(line[-1]))
        spend(STEPS_PER_MOVE * len(line))
        if (score := line[-1].proved) is None:
            turns = sum(node.sign < 0 for node in line)
            score = self._playouts.score(line[-1].position, line[1].visits, turns)
        self._scale = max(self._scale, abs(score))
        for node in reversed(line):
            self._try_to_prove(node)
            node.visits, node.total = node.visits + 1, node.total + score
            score *= node.sign

    def _next(self, node: MctsNode) -> MctsNode:
        """What the dice give; or else a move not yet tried; or else the most promising."""
        if not node.chances and not node.untried:
            return self._most_promising(node)
        move = roll(node.chances, self._chance) if node.chances else node.untried.pop()
        if move not in node.children:
            node.children[move] = self._child(node, node.moves[move])
        return node.children[move]

    def _child(self, node: MctsNode, after: Position) -> MctsNode:
        sign = self._turns.sign(node.position, after)
        return MctsNode(self._game, after, self._chance, self._best_score, sign)

    def _rating(self, child: MctsNode) -> float:
        """Its average, with any head start, which counts for less as it is tried."""
        if child.proved is not None:
            return child.average
        return child.average + child.sign * child.head_start * self._scale / child.visits

    def _most_promising(self, node: MctsNode) -> MctsNode:
        """UCT: what a move has scored, plus a bonus that shrinks as it is tried."""
        bonus = self._exploration * self._scale * sqrt(log(node.visits))

        def promise(child: MctsNode) -> float:
            return self._rating(child) + (bonus / sqrt(child.visits) if child.proved is None else 0)

        return max(node.children.values(), key=promise)

    def _try_to_prove(self, node: MctsNode) -> None:
        """Minimax, where it is certain: a move wins outright, or every move's value is known."""
        children = node.children.items()
        known = {move: child.average for move, child in children if child.proved is not None}
        if node.chances:
            if all(move in known for move, chance in node.chances.items() if chance):
                node.proved = average(node.chances, [known.get(move, 0) for move in node.chances])
        elif known and (len(known) == len(node.moves) or max(known.values()) >= self._outright_win):
            node.proved = max(known.values())

    def choice(self) -> Move:
        """A move that is proved best; or else the most tried, unless another is surely better."""
        # A search that was stopped in a playout has a child with nothing to show.
        children = {move: child for move, child in self.root.children.items() if child.visits}
        proved = [move for move in children if children[move].proved is not None]
        guesses = [move for move in children if move not in proved]
        if guesses and self.root.proved is None:
            proved.append(
                max(guesses, key=lambda m: (children[m].visits, self._rating(children[m])))
            )
        return max(proved, key=lambda move: (children[move].average, children[move].visits))


class MonteCarlo:
    """What `mcts` makes."""

    def __init__(self, playouts: int, seed: int, limit: int | None) -> None:
        self.playouts, self.seed, self.limit = playouts, seed, limit
        self.__name__ = f"mcts({playouts}{f', seed={seed!r}' if seed else ''})"

    def __call__(self, game: Game, position: Any) -> Move:
        tree = self._search(game, position)
        return tree.choice() if tree.root.children and not tree.root.chances else []

    def why(self, game: Game, position: Any, move: Move) -> str:
        """How many games it played, and how `move` fared in them."""
        root = self._search(game, position).root
        played = f"I played {count(root.visits, 'random game')}"
        if not (child := root.children.get(move)):
            return f"{played}, and none began with this move."
        worth = number_words(round(child.average, 2), signed=True)
        if child.proved is not None:
            return f"{played}, and proved that this move is worth {worth}."
        return f"{played}. The {child.visits:,} with this move scored {worth} on average."

    def _search(self, game: Game, position: Any) -> MctsTree:
        note_help()
        position = read_position(game, position)
        check_rules(game)
        # The latest tree is kept, so that the reason for a move costs nothing.
        latest: dict[Position, MctsTree] = cached((self, id(game)), dict)
        if position not in latest:
            with Budget(f"Playing out {type(game).__name__}", self.limit):
                tree = MctsTree(game, position, read_seed(self.seed))
                while tree.root.visits < self.playouts and tree.root.proved is None:
                    tree.grow()
            latest.clear()
            latest[position] = tree
        return latest[position]

    def __repr__(self) -> str:
        return self.__name__
