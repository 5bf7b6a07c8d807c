"""The exact chances of each result when two strategies meet."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from math import lcm
from typing import NamedTuple

from nimkit.core.dice import TOLERANCE, showable
from nimkit.core.errors import NimkitError
from nimkit.core.game import Game, Move, Position
from nimkit.core.game_check import warn_of_doubts
from nimkit.core.match import Match
from nimkit.core.solver.loops import insist_on_an_end
from nimkit.core.solver.node import Node
from nimkit.core.solver.values import Values
from nimkit.core.strategy import Strategy, Weights
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import Budget, keep, spend
from nimkit.core.support.prose import percent
from nimkit.core.support.recursion import Loop
from nimkit.core.support.tool_cache import caching
from nimkit.core.turns import Turns
from nimkit.core.validation import final_score, legal_moves, read_position
from nimkit.referee.guard.player import Player, refereeing
from nimkit.referee.tabulate import RANDOM_CURE, Table, answers_vary
from nimkit.strategies.play_out import finish


class AnswersVary(NimkitError):
    """A strategy's moves cannot be listed, so its odds cannot be exact."""


class Branches(NamedTuple):
    """Where a player may go from a position or, if nowhere, how the game has ended for them."""

    total: int
    onward: list[tuple[Position, int, bool]]  # each with its weight, and if the turn passes
    score: float


class Odds(NamedTuple):
    """The chances that the first player wins, of a draw, and that the second player wins."""

    first: Fraction | float  # a float only where play can repeat
    draw: Fraction | float
    second: Fraction | float

    def __repr__(self) -> str:
        names = ("first wins", "draw", "second wins")
        exact = [f"{odd} = " if 1 < getattr(odd, "denominator", 1) < 10**6 else "" for odd in self]
        return ", ".join(
            f"{name} {fraction}{percent(odd)}"
            for name, fraction, odd in zip(names, exact, self, strict=True)
        )


def odds(
    game: Game, first: Strategy, second: Strategy, *, seconds: float = 5, limit: int | None = None
) -> Odds:
    """Follow every roll, and every tie-break of both strategies, and give three exact `Fraction`s.

    Play that never ends is a draw. Where play can repeat, they may be floats good to 1e-9.

    >>> from nimkit import TicTacToe, random_move
    >>> odds(TicTacToe(), random_move, random_move)
    first wins 737/1260 = 58.5%, draw 8/63 = 12.7%, second wins 121/420 = 28.8%
    """
    note_help()
    start, turns = read_position(game), Turns(game)
    players = [Player(game, strategy, seconds) for strategy in (first, second)]
    answers: dict[Player, Table] = {player: {} for player in players}

    def ask(player: Player, position: Position) -> Branches:
        legal = legal_moves(game, position)
        keep(position, legal)
        if legal and not turns.chances(position, legal):
            answers[player][position] = player.weights(position, legal)
        return branches(game, turns, position, legal, answers[player].get(position, {}))

    def work() -> Odds:
        random_state = random.getstate()
        found = exact_odds(game, start, [cache(partial(ask, player)) for player in players])
        if varying := [p.name for p in players if answers_vary(p, answers[p], random_state)]:
            who = " or ".join(dict.fromkeys(varying))
            raise AnswersVary(
                f"{who} chooses at random or remembers earlier calls, for it gave different "
                f"answers at one position, so no odds can be exact: {RANDOM_CURE}."
            )
        return found

    with caching(), Budget(f"Working out the odds of {type(game).__name__}", limit):
        warn_of_doubts(game)
        return refereeing(players, work)


def sampled_odds(
    start: Match, players: list[Player], chance: random.Random, games: int, limit: int | None = None
) -> Odds:
    """The shares of so many games, for where the odds cannot be exact."""
    winners = [finish(start, players, chance, limit).winner for _ in range(games)]
    return Odds(*(Fraction(winners.count(winner), games) for winner in (1, None, 2)))


def branches(
    game: Game, turns: Turns, position: Position, legal: dict[Move, Position], weights: Weights
) -> Branches:
    """A strategy's answer, or a roll of the dice, in the form that `exact_odds` follows."""
    if turns.has_dice and (chances := turns.chances(position, legal)):
        total = lcm(*(chance.denominator for chance in chances.values()))
        weights = {move: int(chance * total) for move, chance in chances.items() if chance}
    onward = [(legal[m], n, turns.sign(position, legal[m]) < 0) for m, n in weights.items()]
    return Branches(sum(weights.values()), onward, 0 if legal else final_score(game, position))


def exact_odds(
    game: Game, start: Position, players: Sequence[Callable[[Position], Branches]]
) -> Odds:
    """Work out the probability of reaching each position, one move at a time from the start.

    Chances are whole numbers of `1 / shares`, which is exact and far quicker than `Fraction`.
    """
    chances = [{start: 1}, {}]  # of being at each position, with either player to move
    shares, results = 1, [0, 0, 0]
    seen: list[set[Position]] = [set(), set()]
    moves_made = 0

    def follow(position: Position) -> list[Position]:
        taken = [players[turn](position).onward for turn in (0, 1) if position in seen[turn]]
        return [after for onward in taken for after, _, _ in onward]

    while any(chances):
        options = [list(map(players[turn], chances[turn])) for turn in (0, 1)]
        finer = lcm(*{option.total or 1 for option in options[0] + options[1]})
        shares, results = shares * finer, [result * finer for result in results]
        onward: list[dict[Position, int]] = [defaultdict(int), defaultdict(int)]
        for turn in (0, 1):
            seen[turn].update(chances[turn])
            pairs = zip(chances[turn].values(), options[turn], strict=True)
            for chance, (total, nexts, score) in pairs:
                if total:
                    each = chance * (finer // total)
                    for after, weight, passes in nexts:
                        onward[turn != passes][after] += each * weight
                else:
                    results[1 if score == 0 else 0 if (score > 0) != turn else 2] += chance * finer
        spend(sum(map(len, chances)) * (5 + shares.bit_length() // 500) + 10)
        chances, moves_made = onward, moves_made + 1
        if moves_made >= 16 and moves_made.bit_count() == 1:  # now and then, look for a loop
            try:
                insist_on_an_end(game, start, follow)
            except Loop:
                return _odds_with_loops(game, start, players)
    return Odds(*(showable(Fraction(result, shares)) for result in results))


def _odds_with_loops(
    game: Game, start: Position, players: Sequence[Callable[[Position], Branches]]
) -> Odds:
    """With both strategies fixed, every move is a roll. A chance is the value of a bet on it."""

    def node_at(winner: int, place: tuple[Position, int]) -> Node:
        position, turn = place
        total, nexts, score = players[turn](position)
        if not total:
            return Node(score=int(score > 0 if turn == winner else score < 0))
        onward = [(after, int(turn != passes)) for after, _, passes in nexts]
        chances = {n: Fraction(weight, total) for n, (_, weight, _) in enumerate(nexts)}
        return Node(onward, [1] * len(onward), chances)

    def chance_of(winner: int) -> Fraction | float:
        values = Values(game, partial(node_at, winner), has_dice=True)
        values.add((start, 0))
        chance = values.value((start, 0))
        return Fraction(chance) if chance in (0, 1) else chance

    first, second = chance_of(0), chance_of(1)
    draw = 1 - first - second
    return Odds(first, draw if draw > TOLERANCE else Fraction(0), second)
