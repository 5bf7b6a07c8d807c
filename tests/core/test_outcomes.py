from hypothesis import given

from nimkit import Nim, Sticks, TicTacToe, perfect, solve
from nimkit.core.solver import outcomes
from nimkit.core.solver.outcomes import UNKNOWN, Outcome, move_outcomes, outcome
from nimkit.core.support.tool_cache import caching
from tests.example_games import Custom, random_games

CUBE = TicTacToe((4, 4, 4))


@given(random_games())
def test_outcomes_are_the_solvers(game):
    solution = solve(game)
    assert outcome(game, game.start) == Outcome(solution.value(), solution.distance())
    for move, (value, distance, *_) in move_outcomes(game, game.start).items():
        after = game.moves(game.start)[move]
        assert value == -solution.value(after)
        assert distance == (solution.distance(after) + 1 if value else None)


def test_each_move_is_judged_for_the_player_who_makes_it():
    assert move_outcomes(Sticks(), 5) == {1: Outcome(1, 3), 2: Outcome(-1, 2), 3: Outcome(-1, 2)}
    assert move_outcomes(Sticks(), 0) == {}


def test_what_is_plain_on_a_huge_board_is_still_shown():
    board = "OO" + "." * 30 + "O" + "." * 27 + "XXX."
    assert outcome(CUBE, board) == Outcome(1, 1)
    assert move_outcomes(CUBE, board)[63] == Outcome(1, 1)


def test_an_endless_game_is_unknown(monkeypatch):
    monkeypatch.setattr(outcomes, "BRIEF_LIMIT", 10_000)
    game = Custom(1, lambda n: {"on": n + 1, "stop": 0} if n == 1 else {"on": n + 1} if n else {})
    assert outcome(game, 2) == UNKNOWN
    assert move_outcomes(game, 1) == {"on": UNKNOWN, "stop": Outcome(1, 1)}


def test_it_uses_what_the_opponent_has_solved(monkeypatch):
    monkeypatch.setattr(outcomes, "BRIEF_LIMIT", 1_000)
    game = Custom(5_000, lambda n: {take: n - take for take in (1, 2) if take <= n})
    assert outcome(game, 5_000) == UNKNOWN
    with caching():
        perfect(game, 5_000)
        assert outcome(game, 5_000).value == solve(game).value()


def test_heaps_with_too_many_moves_to_list():
    assert outcome(Nim(), (10**18, 1)) == Outcome(1, 3)
    assert move_outcomes(Nim(), (10**18, 1)) == {}
