"""The line of code that restores a game brings back its opponent too, or says that it does not."""

import pytest

import nimkit as nk
from nimkit.referee.play_code import play_code

MATCH = nk.Match(nk.TicTacToe(), moves=[4, 0])


def last_cell(board):
    return board.rindex(".")


@pytest.mark.parametrize(
    "opponent",
    [
        nk.perfect,
        nk.newell_simon,
        nk.newell_simon.without(4),
        nk.Rules([nk.rules.win, last_cell]),
        nk.lookahead(2),
        nk.lookahead(1, last_cell),
        last_cell,
    ],
    ids=range(7),
)
def test_the_line_restores_the_game_and_the_opponent(opponent):
    board = eval(play_code(MATCH, opponent))
    assert board.match == MATCH
    assert repr(board._board_state.far) == repr(opponent)


def test_the_line_owns_up_to_a_strategy_that_it_cannot_name():
    def inner(board):
        return 1

    code = play_code(MATCH, nk.Rules([lambda board: 1]), inner)
    assert code.endswith("])  # expert plays in place of Rules; you play in place of inner")
    assert eval(code).match == MATCH
