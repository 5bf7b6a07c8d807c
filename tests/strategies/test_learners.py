from collections import Counter

import pytest

import nimkit as nk
from tests.example_games import reachable

BOARD = nk.TicTacToe()


def test_menace_has_the_published_304_boxes():
    boxes = nk.Menace(BOARD).boxes
    assert len(boxes) == 304
    assert all(BOARD.turn(board) == "X" and board.count(".") > 1 for board in boxes)


def test_menace_finds_mod_4():
    game = nk.Sticks(13)
    menace = nk.Menace(game, seed=1)
    curve = nk.learning_curve(menace, nk.perfect, games=1000, points=4)
    assert curve[0].win < 0.05 < 0.95 < curve[-1].win == nk.odds(game, menace, nk.perfect).first
    assert nk.check(game, menace.favourite).verdict == "perfect"


def test_training_is_seeded_and_can_be_split():
    whole, halves, other = (nk.Menace(BOARD, seed=seed) for seed in (1, 1, 2))
    for menace, batches in ((whole, [200]), (halves, [100, 100]), (other, [200])):
        for games in batches:
            menace.train(nk.newell_simon, games)
    assert whole.boxes == halves.boxes != other.boxes


def test_rewards_and_refilling():
    doomed = nk.Menace(nk.Sticks(4), seed=1, beads=1)
    totals = []
    for _ in range(4):
        doomed.train(nk.mod4, 1)
        totals.append(sum(doomed.beads().values()))
    assert (totals, doomed.results) == ([2, 1, 3, 2], ["loss"] * 4)
    lucky = nk.Menace(nk.Sticks(2), seed=1, beads=1)
    lucky.train(nk.mod4, 10)
    assert lucky.beads() == {1: 0, 2: 1 + 3 * lucky.results.count("win")}


def test_as_a_strategy_it_offers_a_move_for_each_bead():
    menace = nk.Menace(BOARD, seed=1)
    menace.train(games=50)
    assert Counter(menace(BOARD, "." * 9)) == +Counter(menace.beads())
    as_plain = nk.odds(BOARD, lambda game, board: menace(game, board), nk.newell_simon)
    assert as_plain == nk.odds(BOARD, menace, nk.newell_simon)


def test_turned_boards_share_a_box():
    menace = nk.Menace(BOARD, seed=3)
    menace.train(games=200)
    mirror = {3 * (cell // 3) + 2 - cell % 3: n for cell, n in menace.beads("XO.......").items()}
    assert menace.beads(".OX......") == mirror


@pytest.mark.parametrize("options", [{"seat": 3}, {"beads": 0}, {"rewards": 1}, {"seed": []}])
def test_bad_menace_arguments(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} must be"):
        nk.Menace(nk.Sticks(), **options)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_lookahead_agrees_with_plain_negamax(depth):
    def guess(board):
        return (board[:4].count("X") - board[4:].count("O")) / 10

    def value(board, left):
        if not (moves := BOARD.moves(board)):
            return BOARD.score(board)
        return max(-value(after, left - 1) for after in moves.values()) if left else guess(board)

    for board in reachable(BOARD)[::53]:
        moves, best = BOARD.moves(board), value(board, depth)
        expected = [move for move, after in moves.items() if -value(after, depth - 1) == best]
        assert nk.lookahead(depth, guess)(BOARD, board) == expected


def test_a_horizon_costs_a_won_game():
    assert nk.check(nk.Sticks(9), nk.lookahead(3)).verdict == "beatable"
    assert nk.check(nk.Sticks(9), nk.lookahead(4)).verdict == "perfect"
