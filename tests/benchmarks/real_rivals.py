"""easyAI's Negamax and OpenSpiel's Python MCTS, as strategies for any nimkit game with no dice.

They call the same `moves` as `expert` does, once for each position, and keep to the same clock.
"""

import time
from contextlib import suppress
from functools import cached_property
from types import SimpleNamespace

from nimkit.core.turns import Turns

WIN = 1_000


class Node:
    """A position, with the number of its player: 0 for whoever is to move at the root."""

    def __init__(self, game, turns, position, player):
        self.game, self.turns, self.position, self.player = game, turns, position, player

    @cached_property
    def moves(self):
        return self.game.moves(self.position)

    def after(self, move):
        after = self.moves[move]
        stays = self.turns.sign(self.position, after) > 0
        return Node(self.game, self.turns, after, self.player if stays else 1 - self.player)


def negamax(game, position, seconds):
    """It deepens with a transposition table. Its players alternate, so one may have to wait."""
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    until = time.monotonic() + seconds

    class Wrapped(TwoPlayerGame):
        def __init__(self):
            self.current_player, self.line = 1, [Node(game, Turns(game), position, 0)]

        def is_waiting(self):
            return self.line[-1].player + 1 != self.current_player

        def possible_moves(self):
            return ["wait"] if self.is_waiting() else list(self.line[-1].moves)

        def make_move(self, move):
            if time.monotonic() > until:
                raise TimeoutError
            self.line.append(self.line[-1] if move == "wait" else self.line[-1].after(move))

        def unmake_move(self, move):
            self.line.pop()

        def is_over(self):
            return not self.line[-1].moves

        def scoring(self):
            at = self.line[-1].position
            worth = WIN * game.score(at) if self.is_over() else game.estimate(at)
            return -worth if self.is_waiting() else worth

        def ttentry(self):
            return self.line[-1].position, self.current_player

    table, move = TranspositionTable(), next(iter(game.moves(position)))
    with suppress(TimeoutError):
        for depth in range(1, 100):
            move = Negamax(depth, tt=table)(Wrapped())
    return [move]


class State:
    """What OpenSpiel's search asks of a state."""

    def __init__(self, node):
        self.node = node

    def clone(self):
        return State(self.node)

    def current_player(self):
        return self.node.player

    def is_terminal(self):
        return not self.node.moves

    def is_chance_node(self):
        return False

    def legal_actions(self, player=None):
        return list(range(len(self.node.moves)))

    def apply_action(self, action):
        self.node = self.node.after(list(self.node.moves)[action])

    def returns(self):
        score = self.node.game.score(self.node.position)
        result = (score > 0) - (score < 0)
        return [-result, result] if self.node.player else [result, -result]


def monte_carlo(game, position, seconds):
    import pyspiel

    from tests.benchmarks.mcts import their_move

    kind = pyspiel.load_game("tic_tac_toe").get_type()  # which says "two players, who take turns"
    theirs = SimpleNamespace(get_type=lambda: kind, max_utility=lambda: 1)
    root = Node(game, Turns(game), position, 0)
    return [list(root.moves)[their_move(theirs, State(root), 0, seconds)]]
