"""Games that can repeat: the solver against a count of moves, and against every strategy."""

import math
import re
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings

import nimkit as nk
from nimkit import NimkitError, TooBig
from tests.example_games import reachable
from tests.games_with_turns import (
    DrawnWithDice,
    Morris,
    Pig,
    Shuffle,
    TakeNone,
    fixed_play,
    games_with_loops,
)


class Counted(nk.Game):
    """The same game, drawn after so many moves, so that no position can come back."""

    def __init__(self, game, moves):
        self.game, self.start = game, (game.start, moves)

    def turn(self, position):
        return self.game.turn(position[0])

    def chances(self, position):
        return self.game.chances(position[0])

    def moves(self, position):
        inner, left = position
        return {move: (to, left - 1) for move, to in self.game.moves(inner).items() if left}

    def score(self, position):
        return 0 if self.game.moves(position[0]) else self.game.score(position[0])


class CountedWithoutDice(Counted):
    chances = nk.Game.chances


@settings(max_examples=400)
@given(games_with_loops(dice=False, most=10))
def test_retrograde_analysis_agrees_with_a_count_of_moves(game):
    solution, counted = nk.solve(game), nk.solve(CountedWithoutDice(game, 30))
    for n in range(len(game.nodes)):
        for question in "value", "best_moves", "distance":
            assert getattr(solution, question)(n) == getattr(counted, question)((n, 30))


@settings(max_examples=150)
@given(games_with_loops(dice=True))
def test_value_iteration_agrees_with_a_count_of_moves_where_nobody_can_wait(game):
    # Every move now leads to a toss, which may end the game.
    size, ending = len(game.nodes), ("A", [], [], 1)
    nodes = [(who, [to + size for to in after], *rest) for who, after, *rest in game.nodes]
    tosses = [(game.turn(n), [n, 2 * size], [1, 3], 0) for n in range(size)]
    game = DrawnWithDice([*nodes, *tosses, ending])
    solution, counted = nk.solve(game), nk.solve(Counted(game, 40))
    for n in range(size):
        assert solution.value(n) == pytest.approx(counted.value((n, 40)), abs=1e-9)


def by_trying_every_strategy(game):
    """The value to A of each position. In such games one fixed move at each position is enough."""
    choices = {who: [] for who in "AB"}
    for n, (who, after, weights, _) in enumerate(game.nodes):
        if after and not weights:
            choices[who].append([(n, [move]) for move in range(len(after))])
    tables = [
        [fixed_play(game, dict(mine + theirs)) for theirs in product(*choices["B"])]
        for mine in product(*choices["A"])
    ]
    return [max(min(each[n] for each in row) for row in tables) for n in range(len(game.nodes))]


@settings(max_examples=400)
@given(games_with_loops(dice=True, most=6))
def test_with_dice_it_gives_the_true_value_or_bounds_that_hold_it(game):
    solution = nk.solve(game)
    for n, for_a in enumerate(by_trying_every_strategy(game)):
        true = for_a if game.turn(n) == "A" else -for_a
        try:
            assert solution.value(n) == pytest.approx(true, abs=1e-9)
        except NimkitError as error:
            bounds = re.search(r"for ever.*between (\S+) and (\S+):", str(error).replace("−", "-"))
            low, high = map(Fraction, bounds.groups())
            assert low - 0.01 <= true <= high + 0.01  # they are shown to three digits


@given(games_with_loops(dice=False, most=10))
def test_perfect_brings_a_win_nearer_with_every_move(game):
    solution = nk.solve(game)
    for n in reachable(game):
        for move in nk.perfect(game, n) if solution.value(n) else ():
            assert solution.distance(game.moves(n)[move]) == solution.distance(n) - 1


@given(games_with_loops(dice=False, most=10))
def test_census_counts_infinitely_many_games_just_where_a_position_can_come_back(game):
    @cache
    def lasts(n, moves):
        return not moves or any(lasts(to, moves - 1) for to in game.moves(n).values())

    census, positions = nk.census(game), reachable(game)
    assert (census.games == math.inf) == lasts(game.start, len(game.nodes))
    assert census.positions == len(positions)
    assert census.finished == sum(not game.moves(n) for n in positions)


def test_three_mens_morris_is_won_in_nine_moves_by_the_centre_alone():
    solution = nk.solve(Morris())
    assert (solution.value(), solution.distance(), solution.best_moves()) == (1, 9, [4])
    assert nk.census(Morris()).positions == 5_390
    assert nk.expert(Morris(), Morris.start, limit=1_000_000) == [4]
    assert len(nk.play_out(Morris(), nk.perfect, nk.perfect, seed=1).moves) == 9


@pytest.mark.parametrize(
    ("goal", "first_wins"),
    [
        (10, 0.709424),
        (20, 0.615559),
        pytest.param(30, 0.567915, marks=pytest.mark.slow),
        pytest.param(50, 0.546151, marks=pytest.mark.slow),
        pytest.param(100, 0.530593, marks=pytest.mark.thorough),
    ],
)
def test_the_first_players_chance_in_pig(goal, first_wins):
    value = nk.solve(Pig(goal), limit=150_000_000 if goal > 50 else None).value()
    assert type(value) is float
    assert (1 + value) / 2 == pytest.approx(first_wins, abs=5e-7)


def test_a_pass_that_nobody_wants_changes_no_value():
    class Passing(Pig):
        def moves(self, position):
            mine, yours, pot, me, rolling = position
            moves = super().moves(position)
            passed = {"pass": (yours, mine, 0, "O" if me == "X" else "X", False)}
            return moves | passed if moves and not (pot or rolling) else moves

    assert nk.solve(Passing(10)).value() == pytest.approx(nk.solve(Pig(10)).value(), abs=1e-9)


WON, LOST = ("A", [], [], 1), ("A", [], [], -1)


def test_waiting_is_not_mistaken_for_the_gamble_that_it_puts_off():
    # A may wait, or toss a coin: heads wins 1, and tails loses 3 a few moves later.
    toss = ("A", [0, 3], [1, 1], 0)
    nodes = [WON, ("A", [], [], -3), ("A", [1], [], 0), ("A", [2], [], 0), toss]
    solution = nk.solve(DrawnWithDice([*nodes, ("A", [5, 4], [], 0)]))
    assert (solution.value(), solution.best_moves()) == (0, [0])


def test_bounds_that_do_not_meet_are_both_given():
    # A rolls, and then may take a loss or roll again.
    game = DrawnWithDice([LOST, ("A", [0, 2], [], 0), ("A", [1, 1], [1, 1], 0)])
    with pytest.raises(NimkitError, match=r"may go on for ever.* of 2 .*between −1 and 1: change"):
        nk.solve(game).value()
    assert nk.expert(game, 1, limit=100_000) == [1]
    assert not nk.play(game, hints=True).match.over


def test_bounds_that_do_not_meet_spoil_no_answer_that_is_sure():
    nodes = [LOST, ("A", [0, 2], [], 0), ("A", [1, 1], [1, 1], 0), WON, ("A", [2, 3], [], 0)]
    assert nk.solve(DrawnWithDice(nodes)).value() == 1


def test_moves_that_differ_only_by_rounding_are_equal():
    # Two ways to the same 1 in 3: again and again until it is settled, or with one roll.
    again, once = ("A", [0, 1, 2], [2, 1, 4], 0), ("A", [0, 1], [2, 1], 0)
    game = DrawnWithDice([WON, LOST, again, once, ("A", [2, 3], [], 0)])
    solution = nk.solve(game)
    assert solution.best_moves() == nk.perfect(game, game.start) == [0, 1]
    assert solution.value(3) == Fraction(1, 3)  # no loop follows it, so it stays exact
    for move in 0, 1:
        assert nk.check(game, lambda n, move=move: move).verdict == "perfect"
        assert nk.check_move(game, move)
        assert not nk.review(nk.Match(game, moves=[move, 0])).mistakes
        assert "no other's is higher" in nk.perfect.why(game, game.start, move)


def test_huge_scores_still_meet():
    ends = [("A", [], [], 10**12), ("A", [], [], -(10**12))]
    game = DrawnWithDice([*ends, ("A", [0, 1, 2], [1, 1, 7], 0)])
    assert nk.solve(game).value() == pytest.approx(0, abs=1)


@pytest.mark.slow
def test_a_pot_that_can_grow_for_ever_is_refused_with_that_cause():
    class Endless(Pig):
        def moves(self, position):
            mine, yours, pot, me, rolling = position
            grown = {face: (mine, yours, pot + face, me, False) for face in range(2, 7)}
            return super().moves(position) | grown if rolling else super().moves(position)

    with pytest.raises(
        TooBig, match=r"still going after .* at \(0, 0, \d{4}.* grow or fall for ever"
    ):
        nk.solve(Endless(), limit=1_000_000).value()


def test_a_solution_shows_a_loop_in_the_games_own_words():
    line = "This game can repeat, and endless play is a draw: 5 left → 5 left."
    assert repr(nk.solve(TakeNone())).splitlines()[1:] == [line]
    assert nk.check(TakeNone(), nk.perfect).remarks == [line]
    assert repr(nk.play(TakeNone())).endswith(line)
    assert "repeat" not in repr(nk.solve(Counted(Pig(), 5))) + repr(nk.play(nk.Sticks(5)))


def test_a_loop_that_only_the_solver_meets_is_shown_too():
    class Far(nk.Game):
        start = 3_000

        def moves(self, n):
            return {"on": n - 1 if n else 1}

    solution = nk.solve(Far())
    assert solution.value() == 0
    assert repr(solution).endswith("1 → 0 → 1.")


@pytest.mark.parametrize(
    ("tool", "reason"),
    [
        (nk.grundy, "Grundy values need a game that always ends"),
        (lambda game: nk.plot_positions(game, grundy=True), "Grundy values need"),
        (nk.minimax, "give it a depth"),
        (nk.alphabeta, "give it a depth"),
        (nk.discover, "use nk.plot_positions"),
    ],
)
def test_what_has_no_meaning_with_a_loop_is_refused_with_the_reason(tool, reason):
    with pytest.raises(NimkitError, match=rf"loop, (\d) left -> \1 left, .*{reason}"):
        tool(TakeNone())


def test_a_sum_with_a_part_that_repeats_is_solved_as_a_whole():
    solution = nk.solve(TakeNone() + nk.Sticks(2))
    assert (solution.value(), solution.value((0, 2)), solution.value((1, 0))) == (0, 1, 1)
    assert "can repeat" in repr(solution)


def test_menace_is_stopped_when_play_goes_round():
    menace = nk.Menace(Shuffle(), seat=2)
    menace.train(lambda at: "step", games=2)
    assert menace.results == ["draw", "draw"]
