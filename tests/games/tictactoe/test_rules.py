import pytest

import nimkit as nk

GAME = nk.TicTacToe()


def can_lose(game, strategy, board, its_turn):
    moves = game.moves(board)
    if not moves:
        return its_turn and game.score(board) < 0
    tried = strategy(game, board) if its_turn else moves
    return any(can_lose(game, strategy, moves[cell], not its_turn) for cell in tried)


@pytest.mark.parametrize("starts", [True, False])
@pytest.mark.parametrize("first_mark", "XO")
def test_newell_simon_never_loses_from_the_empty_board(first_mark, starts):
    game = nk.TicTacToe(first_mark=first_mark)
    assert not can_lose(game, nk.newell_simon, game.start, starts)


def test_without_rule_4_it_can_lose():
    for rule in (4, "block_fork", nk.rules.block_fork):
        assert can_lose(GAME, nk.newell_simon.without(rule), GAME.start, False)


@pytest.mark.parametrize(
    ("board", "cells", "why"),
    [
        ("XX.OO....", [2], "Rule 1, win."),
        ("XX..O....", [2], "Rule 2, block a win."),
        ("XO..X...O", [3, 6], "Rule 3, fork."),
        ("X...O...X", [1, 3, 5, 7], "Rule 4, block a fork."),
        ("O...X...X", [2, 6], "Rule 4, block a fork."),
        (".X.XO....", [0], "Rule 4, block a fork."),
        (".........", [4], "Rule 5, centre."),
        ("O...X....", [8], "Rule 6, opposite corner."),
        ("....X....", [0, 2, 6, 8], "Rule 7, empty corner."),
        ("XOX.X.OXO", [3, 5], "Rule 8, empty side."),
    ],
)
def test_each_rule(board, cells, why):
    assert (nk.newell_simon(GAME, board), nk.newell_simon.why(GAME, board)) == (cells, why)


@pytest.mark.parametrize(("board", "value"), [("X.O......", 1), ("...O.XX..", 0)])
def test_it_goes_wrong_in_positions_it_would_not_play_into(board, value):
    solution = nk.solve(GAME)
    assert solution.value(board) == value
    assert set(nk.newell_simon(GAME, board)) - set(solution.best_moves(board))


def test_own_rules_join_the_list_and_may_pass():
    def top_left(board):
        if board[0] == ".":
            return 0

    mine = nk.Rules([*nk.newell_simon[:2], top_left])
    assert (mine(GAME, "." * 9), mine.why(GAME, "." * 9)) == ([0], "Rule 3, top left.")
    assert (mine(GAME, "X........"), mine.rule(GAME, "X........")) == ([*range(1, 9)], None)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: nk.Rules(nk.rules.win), "in a list"),
        (lambda: nk.Rules([4]), "should be a function"),
        (lambda: nk.newell_simon.without("middle"), "choose from win, block"),
        (lambda: nk.newell_simon(nk.Sticks(), 5), "no lines, threats or forks"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises(ValueError, match=words):
        call()
