import random

import pytest

import nimkit as nk
from tests.example_games import Custom, reachable


def test_its_choice_depends_only_on_the_position_and_the_seed():
    game, player = nk.ConnectFour(), nk.mcts(30, seed=4)
    boards = nk.play_out(game, nk.random_move, nk.random_move, seed=2).positions[:8]
    dice = random.getstate()
    forwards = [player(game, board) for board in boards]
    assert [nk.mcts(30, seed=4)(game, board) for board in boards[::-1]] == forwards[::-1]
    assert random.getstate() == dice
    assert [nk.mcts(30, seed=5)(game, board) for board in boards] != forwards


@pytest.mark.slow
def test_what_it_calls_proved_is_true():
    game, player, proofs = nk.TicTacToe(), nk.mcts(100), 0
    solution = nk.solve(game)
    for board in reachable(game)[::23]:
        for move, after in list(game.moves(board).items())[:2]:
            if "proved" in (why := player.why(game, board, move)):
                worth = {1: "+1", 0: "0", -1: "−1"}[-solution.value(after)]
                assert why.endswith(f"worth {worth}.")
                proofs += 1
    assert proofs > 100


def test_it_sees_the_one_good_answer_that_plain_playouts_miss():
    assert nk.mcts(50)(nk.NumberTree([[9, 9, 9, 9, -1], [0, 0]]), ()) == 1
    assert nk.mcts()(nk.TicTacToe(), "X...O...X") in (1, 3, 5, 7)


def test_a_board_gives_its_reason_and_its_code():
    board = nk.play(nk.ConnectFour(), nk.mcts(20, seed=3), computer_starts=True)
    assert "I played 20 random games" in board.state["html"]
    assert "nk.mcts(20, seed=3)" in board.state["html"]


def test_a_playout_pays_for_numbers_that_grow_without_end():
    met = []
    doubling = Custom(1, lambda n: met.append(n.bit_length()) or {2: 2 * n, 3: 3 * n})
    with pytest.raises(nk.TooBig):
        nk.mcts(limit=1_000_000)(doubling, None)
    assert len(met) < 50_000


def test_bad_arguments_and_endless_playouts_get_a_sentence():
    with pytest.raises(nk.NimkitError, match="playouts must be a whole number, 1 or more"):
        nk.mcts(0)
    with pytest.raises(nk.TooBig, match="Playing out Sticks"):
        nk.mcts(limit=10_000)(nk.Sticks(10**9), None)
