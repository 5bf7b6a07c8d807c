from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nimkit import (
    Chomp,
    ConnectFour,
    Match,
    Nim,
    NimkitError,
    Sticks,
    TicTacToe,
    expert,
    lookahead,
    mod4,
    perfect,
    play_out,
    solve,
)
from nimkit.core.solver import Solver
from nimkit.core.strategy import NOT_MY_MOVE
from nimkit.core.support.limits import Budget
from nimkit.core.support.tool_cache import caching
from nimkit.games.tictactoe.solver import TicTacToeSolver
from nimkit.strategies.expert import Expert
from tests.example_games import Custom, quiet_board, reachable
from tests.games_with_turns import Kalah, games_with_turns, plain_value, probabilities, same_mover
from tests.real_games import Othello, with_estimate

CUBE = TicTacToe((4, 4, 4))
QUICK = 30_000  # steps


def board(game, crosses, noughts):
    marks = dict.fromkeys(crosses, "X") | dict.fromkeys(noughts, "O")
    return "".join(marks.get(cell, ".") for cell in range(len(game.start)))


@pytest.mark.parametrize("game", [TicTacToe(), Sticks(30, (1, 3, 4)), Nim(misere=True)], ids=repr)
def test_it_is_perfect_where_the_solver_answers(game):
    with caching():
        for position in reachable(game)[::13]:
            assert expert(game, position) == perfect(game, position)
    assert expert.why(game, game.start, expert(game, game.start)[0]).startswith("I solved this")


@pytest.mark.parametrize("limit", [1, QUICK])
def test_it_wins_at_once_and_blocks_however_little_it_may_think(limit):
    assert expert(CUBE, board(CUBE, [0, 1, 2], [20, 21, 22]), limit=limit) == [3]
    assert expert(CUBE, board(CUBE, [0, 1, 47], [20, 21, 22]), limit=limit) == [23]


def test_it_stops_an_open_three():
    game = TicTacToe(9, 5)
    assert expert(game, board(game, [39, 40, 41], [0, 80]), limit=QUICK) in ([38], [42])


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize("game", [CUBE, TicTacToe(7, 5)], ids=repr)
def test_it_beats_random_play(game, seat):
    match, random = Match(game), Random(seat)
    while not match.over:
        mine = len(match.moves) % 2 + 1 == seat
        moves = expert(game, match.position, limit=QUICK) if mine else game.moves(match.position)
        match = match.after(random.choice(list(moves)))
    assert match.winner == seat


def test_a_chain_of_threats_really_wins():
    game = TicTacToe(5, 4)
    solution, forced = solve(game), 0
    for seed in range(40):
        position = quiet_board(game, Random(seed), 15)
        with Budget("Guessing", 20_000):
            guess = TicTacToeSolver(game).best_guess(position)
        if guess.forced:
            forced += 1
            assert solution.value(game.moves(position)[guess.move]) == -1
    assert forced >= 5


def test_it_looks_ahead_in_any_game():
    # A trap one move deep, a win three moves deep, and a road that never ends.
    ends = {"start": {"trap": "t", "road": 1, "win": "a"}, "t": {0: "end"}, "end": {}}
    ends |= {"a": {0: "b"}, "b": {0: "end"}}
    game = Custom("start", lambda at: ends[at] if at in ends else {0: at + 1})
    assert expert(game, "start", limit=QUICK) == ["win"]
    del ends["start"]["win"]
    assert expert(game, "start", limit=QUICK) == ["road"]


@settings(max_examples=200)
@given(games_with_turns(most=14), st.sampled_from([1, 30, 300, 3_000]), st.booleans())
def test_what_it_says_that_it_proved_is_true(game, limit, has_estimate):
    if has_estimate:
        game.estimate = lambda n: n % 3 - 1
    value, start = plain_value(game), game.start
    with caching():
        moves, reason = Expert(Solver(game, limit), limit, 1).decision(start)
    worths = {
        move: value(after) * (1 if same_mover(game, start, after) else -1)
        for move, after in game.moves(start).items()
    }
    assert bool(moves) == bool(worths and not probabilities(game, start))
    for move in moves:
        others = [worth for other, worth in worths.items() if other != move]
        assert reason or worths[move] == value(start)
        assert worths[move] > 0 or not ("a win" in reason or "wins" in reason)
        assert worths[move] >= 0 or "draws" not in reason
        assert value(start) < 0 or "I lose" not in reason
        assert "every other move loses" not in reason or max(others) < 0


@pytest.mark.parametrize("has_estimate", [False, True])
def test_with_a_limit_it_repeats_however_slow_the_machine(clock, has_estimate):
    def moves(seconds_each):
        game = clock.slowed(with_estimate(Othello()) if has_estimate else Othello(), seconds_each)
        player = partial(expert, limit=3_000)
        return play_out(game, player, player, seed=0).moves

    assert moves(0) == moves(10)


def test_a_faulty_estimate_is_named_and_no_exact_tool_asks_it():
    class Vague(Kalah):
        def estimate(self, position):
            return None

    with pytest.raises(NimkitError, match=r"Vague\.estimate.*None"):
        expert(Vague(6, 4), None, limit=QUICK)
    assert perfect(Vague(), None) == perfect(Kalah(), None)


def test_an_estimate_that_wants_a_player_is_told_so():
    game = Kalah(6, 4)
    game.estimate = lambda position, player: 0
    with pytest.raises(NimkitError, match="only a position"):
        expert(game, game.start, limit=QUICK)


@pytest.mark.parametrize("strategy", [expert, perfect, lookahead(4), mod4])
@pytest.mark.parametrize(("pile", "move"), [(5, 2), (5, 99)])
def test_no_reason_is_given_for_a_move_that_was_not_chosen(strategy, pile, move):
    assert strategy.why(Sticks(), pile, move) == NOT_MY_MOVE != strategy.why(Sticks(), 5, 1)


def test_a_subclass_with_new_rules_does_not_use_its_parents_estimate():
    class Misere(ConnectFour):
        def score(self, board):
            return -super().score(board)

    def reason(game):
        return Expert(Solver(game), QUICK, 1).decision(game.start).reason

    assert "estimate" in reason(ConnectFour())
    assert "random games" in reason(Misere())


def test_a_finished_game_has_no_moves():
    assert expert(CUBE, board(CUBE, [0, 1, 2, 3], [20, 21, 22]), limit=1) == []


def test_an_estimate_that_was_never_written_says_so():
    game = Chomp()
    with pytest.raises(NimkitError, match="Chomp has no estimate"):
        lookahead(1, game.estimate)(game, game.start)
