"""Extra turns, dice and loops in the library, against plain recursion."""

from collections import Counter
from fractions import Fraction
from math import inf, nan

import pytest
from hypothesis import given

import nimkit as nk
from nimkit import Chance, NimkitError, NumberTree
from tests.example_games import reachable
from tests.games_with_turns import (
    Boxes,
    Gamble,
    Kalah,
    Pig,
    RollFirst,
    Shuffle,
    games_with_turns,
    plain_value,
    probabilities,
    same_mover,
)


def guess(n):
    return n % 5 - 2


@given(games_with_turns())
def test_every_search_agrees_with_plain_recursion(game):
    value, solution = plain_value(game, guess), nk.solve(game)
    for n in reachable(game):
        moves = {} if probabilities(game, n) else game.moves(n)
        worths = {m: value(to) * (1 if same_mover(game, n, to) else -1) for m, to in moves.items()}
        best = [move for move in moves if worths[move] == value(n)]
        assert (solution.value(n), solution.best_moves(n)) == (value(n), best)
        lazy = nk.alphabeta(game, n, cut_ties=False)
        for search in nk.minimax(game, n), nk.alphabeta(game, n, order=[2, 1]), lazy:
            assert (search.value, sorted(search.best_moves)) == (value(n), best)
            assert (search.steps[-1].value, search.steps[-1].bound) == (value(n), "")
        assert not moves or {*nk.perfect(game, n), nk.mcts(400)(game, n)} <= set(best)
    for depth in range(4):
        for search in nk.minimax, nk.alphabeta:
            assert search(game, depth=depth, evaluate=guess).value == value(game.start, depth)


@given(games_with_turns())
def test_each_step_is_true_for_max(game):
    value = plain_value(game)
    for step in nk.alphabeta(game).steps:
        is_max = game.turn(step.position) == game.turn(game.start)
        true = value(step.position) * (1 if is_max else -1)
        rolls = probabilities(game, step.position)
        assert step.mover == ("CHANCE" if rolls else "MAX" if is_max else "MIN")
        if step.kind in ("leaf", "back up"):
            holds = {"": true == step.value, "≥": true >= step.value, "≤": true <= step.value}
            assert holds[step.bound]


def test_known_values():
    games = Kalah(2, 2), Kalah(3, 2), Kalah(3, 3), Gamble(10)
    assert [nk.solve(game).value() for game in games] == [-2, 4, 2, Fraction(17, 108)]
    match = nk.Match(Boxes(1, 1), moves=[(0, 1), (1, 0), (1, 2), (2, 1)])
    assert (match.winner, match.movers, match.turn) == (2, (1, 2, 1, 2), 2)


def test_no_tie_is_lost_to_rounding():
    thirds = Chance([(1 / 3, 0.1), (1 / 3, 0.2), (1 - 2 / 3, 0.6)])
    tree = NumberTree([0.3, Chance([(0.1, 3), (0.9, 0)]), thirds, Chance([(1, 0.2), (1, 0.4)])])
    for found in nk.solve(tree).best_moves(), nk.alphabeta(tree).best_moves:
        assert found == [0, 1, 2, 3]


def test_a_chance_takes_no_turn():
    assert nk.solve(NumberTree([Chance([(0.9, 2), (0.1, [3, 4])])])).value() == Fraction(21, 10)
    assert nk.minimax(NumberTree(Chance([(0.5, [3, 4]), (0.5, Chance([(1, [0, 2])]))]))).value == 3


def test_a_tie_is_cut_only_if_wanted():
    tree = NumberTree([[3, 5], [3, 1], [2, 9]])
    assert [nk.alphabeta(tree, cut_ties=each).visited for each in (True, False)] == [8, 9]


def test_merging_keeps_apart_what_turns_and_dice_tell_apart():
    class Anyone(Gamble):
        def canonical_position(self, position):
            return position[0], position[2]

    class Again(Anyone):
        def moves(self, position):
            pile, me, rolling = position
            return super().moves(position) | ({} if rolling or not pile else {0: (pile - 1, me, 0)})

    class Merged(Again):
        canonical_position = Anyone.canonical_position

    for game in Anyone(5), Merged(5):
        value = plain_value(game)
        for at in reachable(game):
            found = nk.solve(game).value(at), nk.alphabeta(game, at, symmetry=True).value
            assert found == (value(at), value(at))


def test_a_subclass_of_a_built_in_game_can_move_again():
    class Greedy(nk.Hexapawn):
        def moves(self, position):
            board, me = position
            return {
                move: (after, me if after.count(".") > board.count(".") else other)
                for move, (after, other) in super().moves(position).items()
            }

    class EvenAgain(nk.Sticks):
        def turn(self, sticks):
            return "A" if sticks % 3 else "B"

    for game in Greedy(), EvenAgain(9):
        value, solution = plain_value(game), nk.solve(game)
        assert all(solution.value(at) == value(at) for at in reachable(game))


def with_weights(weights):
    return type("Odd", (Gamble,), {"chances": lambda self, at: weights if at[2] else None})(3)


@pytest.mark.parametrize(
    "weights, cure",
    [
        ([1] * 6, "return a dict"),
        ({1: 1, 2: 1}, "a weight to each move"),
        (dict.fromkeys(range(8), 1), "and to no other"),
        (dict.fromkeys(range(1, 7), 0), "more than 0"),
        *((dict.fromkeys(range(1, 7), each), "finite") for each in (-1, nan, inf, "1/6", True)),
    ],
)
def test_weights_that_make_no_sense(weights, cure):
    with pytest.raises(NimkitError, match=f"Odd.chances.*{cure}"):
        nk.solve(with_weights(weights)).value()


@pytest.mark.parametrize("outcomes", [[], 3, [2, 3], [(0.5, 1), (0.4, 2)], [(-1, 1), (2, 1)]])
def test_a_chance_that_makes_no_sense(outcomes):
    with pytest.raises(NimkitError, match="Chance"):
        Chance(outcomes)


def test_turns_that_make_no_sense():
    class Three(nk.Sticks):
        def turn(self, sticks):
            return "ABC"[sticks % 3]

    class Nobody(nk.Sticks):
        def turn(self, sticks):
            pass

    class NoTurn(nk.Sticks):
        def chances(self, sticks):
            return None

    def played(game):
        return nk.play_out(game, nk.random_move, nk.random_move)

    for game, told in (Three(4, [1]), "two players"), (Nobody(), "None"), (NoTurn(), "def turn"):
        for tool in played, nk.minimax, lambda game: nk.solve(game).value():
            with pytest.raises(NimkitError, match=told):
                tool(game)


@pytest.mark.parametrize(
    "game, why", [(Kalah(2, 2), "not pass the turn"), (RollFirst(), "dice choose")]
)
def test_grundy_values_and_sums_are_refused_with_the_reason(game, why):
    for tool in nk.grundy, lambda game: game + nk.Nim(1), lambda game: nk.Nim(1) + game:
        with pytest.raises(NimkitError, match=why):
            tool(game)


def test_dice_leave_no_distance():
    with pytest.raises(NimkitError, match="the dice decide how long"):
        nk.solve(Gamble()).distance()


def test_rolls_follow_their_weights_and_their_seed():
    def choose(game, position):
        assert not game.chances(position)
        return list(game.moves(position))

    game = RollFirst()
    matches = [nk.play_out(game, nk.random_move, nk.perfect, seed=n) for n in range(300)]
    first = Counter(match.moves[0] for match in matches)
    assert first.keys() == {1, 2} and 15 < first[1] < 50
    assert nk.play_out(game, choose, choose, seed=4) == nk.play_out(game, choose, choose, seed=4)


def test_menace_learns_with_dice_and_has_no_box_for_a_roll():
    menace = nk.Menace(Gamble(4), seed=1)
    before = nk.odds(Gamble(4), menace, nk.perfect).first
    menace.train(nk.perfect, 300)
    assert nk.odds(Gamble(4), menace, nk.perfect).first > before + Fraction(1, 4)
    assert not any(rolling for _, _, rolling in menace.boxes)


def test_a_game_that_goes_round_is_drawn_at_its_stated_length():
    game = Shuffle()
    match = nk.play_out(game, lambda at: "step", lambda at: "step")
    assert (len(match.moves), match.over, match.winner) == (1000, True, None)
    with pytest.raises(NimkitError, match="drawn after 1,000 moves"):
        match.after("step")
    game.draw_after = 6
    assert nk.Match(game, moves=["step"] * 6).over
    assert nk.Match(game, moves=["step", "step", "jump"]).winner == 1


def test_a_long_game_that_never_repeats_is_played_to_its_end():
    assert nk.play_out(nk.Sticks(2001, [1]), nk.random_move, nk.random_move).winner == 1


def test_pig_is_played_by_the_strategies_that_guess():
    assert nk.play_out(Pig(10), nk.mcts(20), nk.lookahead(2), seed=1).winner in (1, 2)


def test_players_alternate_where_an_inherited_count_of_marks_would_mislead():
    class AllX(nk.ConnectFour):
        def moves(self, board):
            return {n: board[:n] + "X" + board[n + 1 :] for n in range(3) if board[n] == "."}

    assert nk.Match(AllX(1, 3, 3), moves=[0, 1, 2]).movers == (1, 2, 1)


def test_a_score_that_equals_a_decimal_best_score_does_not_pass_it():
    class Stakes(Gamble):
        best_score = 0.3

        def score(self, position):
            return -0.3

    assert nk.solve(Stakes(4)).value() == Fraction(1, 5)
    assert nk.solve(NumberTree(Chance([(1, 0.3), (1, 0.1)]))).value() == Fraction(1, 5)
