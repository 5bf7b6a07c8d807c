from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nimkit import Solution, TicTacToe, TooBig, solve
from nimkit.core.solver.general import Solver
from nimkit.core.solver.solution import fastest_solver
from nimkit.core.support.limits import Budget
from nimkit.games.tictactoe import proof
from nimkit.games.tictactoe.needs import can_pair, cells_of, weigh
from tests.example_games import answers, quiet_board, reachable

pytestmark = pytest.mark.slow


def assert_agree(game, boards):
    fast, general = fastest_solver(game), Solver(game, symmetry=False)
    with Budget("Test", 10**9):
        for board in boards:
            assert answers(fast, board) == answers(general, board), board
            assert fast.timely_moves(board) == general.timely_moves(board), board
            assert fast.immediate_wins(board) == general.immediate_wins(board), board


def test_every_3_by_3_position():
    boards = reachable(TicTacToe())
    assert len(boards) == 5_478
    assert_agree(TicTacToe(), boards)


@pytest.mark.thorough
def test_every_3_by_4_position():
    game = TicTacToe((3, 4), first_mark="O")
    fast, general = solve(game), solve(game, method="general")
    boards = reachable(game)
    for board in boards:
        assert fast.distance(board) == general.distance(board), board  # odd for a win
    assert_agree(game, boards[::200])


SIZES = [
    (4, 3),
    (4, 4),
    (5, 4),
    (5, 5),
    ((4, 5), 4),
    ((3, 7), 4),
    ((3, 3, 3), 3),
    ((2, 3, 3), 3),
    ((2, 2, 2), 2),
    ((1, 9), 3),
    ((2, 5), 3),
    (2, 1),
    ((1, 30), 25),
]


@settings(max_examples=80)
@given(st.sampled_from(SIZES), st.sampled_from("XO"), st.integers(0, 10**6), st.integers(5, 9))
def test_late_positions_on_any_board(size, first_mark, seed, empty):
    game = TicTacToe(*size, first_mark=first_mark)
    board = quiet_board(game, Random(seed), empty)
    if board.count(".") <= 9:
        assert_agree(game, reachable(game, board)[:12])


@pytest.mark.parametrize(("size", "k", "empty"), [(5, 4, 17), (5, 4, 20), ((3, 3, 3), 3, 24)])
def test_early_positions_obey_the_definition_of_value(size, k, empty):
    game, random = TicTacToe(size, k), Random(0)
    for _ in range(4):
        board, solution = quiet_board(game, random, empty), solve(game)
        after = game.moves(board).values()
        assert solve(game).value(board) == max(-solution.value(each) for each in after), board


@pytest.mark.parametrize(
    ("size", "k", "value"), [((3, 4), 3, 1), (4, 3, 1), (4, 4, 0), (5, 4, 0), ((3, 3, 3), 3, 1)]
)
def test_published_values(size, k, value):
    assert solve(TicTacToe(size, k)).value() == value


def test_easy_proofs_work_on_large_boards():
    assert solve(TicTacToe(20)).value() == 0
    assert solve(TicTacToe(9, 3)).distance() == 5


def test_a_refusal_leaves_later_answers_right():
    game = TicTacToe(4, 3)
    solver, fresh = fastest_solver(game), solve(game)
    for steps in range(50, 900, 50):
        with pytest.raises(TooBig), solver.working(steps):
            solver.timely_moves(game.start)
    after = Solution(solver)
    assert all(answers(after, b) == answers(fresh, b) for b in game.moves(game.start).values())


def test_the_limit():
    with pytest.raises(TooBig, match="limit=500_000"):
        solve(TicTacToe((4, 4, 4)), limit=50_000).value()


def test_many_questions_do_not_pile_up_in_memory(monkeypatch):
    monkeypatch.setattr(proof, "LIMIT", 0)
    game = TicTacToe()
    search = proof.Proof(game)
    for board in reachable(game)[:1000]:
        if game.moves(board):
            with Budget("Test", 2_000):
                search.wins(board, "X", 5)
            assert len(search._enough) + len(search._too_few) < 200


@given(st.lists(st.integers(1, 2**7 - 1), max_size=6))
def test_a_pairing_really_holds(needs):
    def attacker_wins(needs):
        cells = {1 << cell for need in needs for cell in cells_of(need)}
        return any(
            mine in needs
            or all(
                attacker_wins({need & ~mine for need in needs if not need & theirs})
                for theirs in cells - {mine}
            )
            for mine in cells
        )

    assert not (can_pair(needs) and attacker_wins(set(needs)))


def test_a_pair_may_serve_two_lines():
    assert can_pair([0b0111, 0b1011, 0b1100])


def test_even_a_very_long_line_has_weight():
    total, weights = weigh([2**40 - 1], 41)
    assert total > 0
    assert weights == (total,) * 40 + (0,)
