from itertools import count
from types import SimpleNamespace

import pytest
from ipywidgets import IntSlider
from traitlets import TraitError

import nimkit as nk
from nimkit.core.support import limits, progress
from tests.example_games import Custom
from tests.widgets.clicking import click, keys, text

BOARD = nk.TicTacToe()


def test_a_stale_click_is_dropped():
    board = nk.play(nk.Sticks(21), nk.mod4)
    drawn = board.state["revision"]
    for _ in range(2):
        click(board, "move 1", revision=drawn)
    assert board.match.moves == (2, 3)
    assert "19 = 4×4 + 3, so I take 3" in text(board)


def test_undo_goes_back_to_your_own_turn():
    board = nk.play(nk.Sticks(21), nk.mod4, computer_starts=True)
    assert "Undo" not in keys(board)
    click(board, "move 0")
    click(board, "Undo")
    assert board.match.moves == (1,)
    two_people = nk.play(BOARD, None, moves=[4, 0])
    click(two_people, "Undo")
    assert all(fact in text(two_people, "status") for fact in ("X played", "cell 4", "O's turn"))


def test_your_mark_and_who_starts_are_chosen_apart():
    board = nk.play(BOARD, nk.newell_simon)
    click(board, "Your mark", "O")
    assert text(board, "status") == "Your turn (O)."
    click(board, "Who starts", "Opponent")
    assert (board.match.position, text(board, "status")[-4:]) == ("....X....", "(O).")


@pytest.mark.parametrize("typed", ["0", "", "²", "1e3", "1001", "9" * 5000])
def test_a_bad_number_of_sticks_keeps_the_game(typed):
    board = nk.play(nk.Sticks(5), moves=[1, 1])
    click(board, "Sticks", typed)
    assert "choose from 1 to 1,000 sticks" in text(board, "alert")
    assert board.match.position == 3


@pytest.mark.parametrize(
    ("opponent", "words"),
    [(lambda n: 7, "not a legal move"), (lambda n: 1 / 0, "ZeroDivisionError")],
)
def test_a_faulty_opponent_keeps_the_game_and_can_be_replaced(opponent, words):
    board = nk.play(nk.Sticks(21), opponent)
    click(board, "move 1")
    assert words in text(board, "alert")
    assert (board.match.moves, keys(board, "move")) == ((2,), [])
    click(board, "Opponent", "mod4")
    assert (board.match.moves, text(board, "alert")) == ((2, 3), "")


def test_a_fault_in_the_game_is_shown_and_the_board_lives_on():
    game = Custom(3, lambda n: {"safe": n - 1, "trap": -1} if n > 0 else {} if n == 0 else 1 / 0)
    board = nk.play(game, None)
    for key, value in (("move 1", None), ("Hints", True)):
        click(board, key, value)
        assert "ZeroDivisionError" in text(board, "alert")
        assert board.match.moves == ()
    click(board, "move 0")
    assert (board.match.position, text(board, "alert")) == (2, "")


def test_hints_are_the_solvers():
    board = nk.play(nk.Sticks(6))
    assert "win in" not in text(board)
    click(board, "Hints", True)
    assert "Take 1loss in 4 movesTake 2win in 3 movesTake 3loss in 2 moves" in text(board)


def test_without_spoilers_nothing_gives_the_secret_away():
    board = nk.play(nk.Sticks(10), nk.mod4, spoilers=False, hints=True)
    while not board.match.over:
        click(board, "move 0")
        page = str(board.state) + str(board._repr_mimebundle_()[0]["text/plain"])
        assert not [
            word for word in ("mod4", "×", "perfect", "Hints", "Review", "Why") if word in page
        ]


def test_two_strategies_play_a_step_at_a_time():
    board = nk.play(nk.Sticks(6), nk.random_move, player=nk.mod4, seed=1)
    click(board, "Next move")
    assert all(fact in text(board, "status") for fact in ("mod4 took 2", "random_move's turn"))
    for _ in range(2):
        click(board, "Next move")
    assert text(board, "status").endswith("mod4 wins.")


def test_perfect_stays_exact_when_it_is_asked_for_and_shows_its_progress(monkeypatch):
    monkeypatch.delenv("NIMKIT_PROGRESS")
    monkeypatch.setattr(limits, "LIMIT", 100_000)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=count().__next__))
    board, pages = nk.play(nk.ConnectFour(), nk.perfect), []
    monkeypatch.setattr(board, "_send_page", pages.append)
    board._handle_custom_msg({"key": "cell 5 3", "revision": board.state["revision"]}, [])
    assert any("<progress" in page and "is thinking" in page for page in pages)
    assert board.match.moves == (3,) and "limit" in pages[-1]


def test_a_retired_board_comes_back_when_it_is_shown():
    board = nk.play(nk.Sticks(21), nk.mod4, moves=[1])
    board.retire()
    data, _ = board._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == board.comm.comm_id
    assert '<img alt="19 sticks"' in data["text/html"]


def test_a_review_names_whoever_made_the_move():
    board = nk.play(BOARD, None, moves=[0, 1])
    click(board, "Opponent", "perfect")
    while not board.match.over:
        click(board, "cell {} {}".format(*divmod(nk.perfect(BOARD, board.match.position)[0], 3)))
    click(board, "Review")
    assert "O played cell 1" in text(board)
    assert "computer played cell 1" not in text(board)


def test_no_setting_wipes_a_game():
    board = nk.play(BOARD, nk.newell_simon, moves=[0, 4])
    click(board, "Your mark", "O")
    assert (board.match.moves, board.match.position) == ((0, 4), "O...X....")
    click(board, "Who starts", "Opponent")
    assert (board.match.moves, "press Restart" in text(board)) == ((0, 4), True)
    click(board, "Restart")
    assert board.match.position == "....X...."


def test_two_quick_undos_both_count():
    board = nk.play(nk.Sticks(21), None, moves=[1, 2, 3])
    drawn = board.state["revision"]
    for _ in range(2):
        click(board, "Undo", revision=drawn)
    assert board.match.moves == (1,)


def test_under_a_slider_there_is_no_second_control_for_the_pile():
    sliders = nk.what_if(lambda pile: nk.play(nk.Sticks(pile)), pile=IntSlider(4))
    assert "Sticks" not in keys(sliders.children[2])
    alone = nk.play(nk.Sticks(4))
    click(alone, "Sticks", "5")
    assert alone.match.position == 5


def test_nim_has_the_limit_that_is_stated():
    assert nk.play(nk.Nim(150), None).match.position == (150,)
    with pytest.raises(nk.TooBig, match="150"):
        nk.play(nk.Nim(151), None)


def test_the_match_can_be_observed_but_not_set():
    board, seen = nk.play(nk.Sticks(6), nk.mod4), []
    board.observe(lambda change: seen.append(change["new"].moves), "match")
    for key in ("move 0", "Hints", "Undo"):
        click(board, key, True)
    assert seen == [(1, 1), ()]
    with pytest.raises(TraitError):
        board.match = nk.Match(nk.Sticks(6))


def test_a_fault_in_an_observer_is_shown_and_the_game_goes_on():
    board = nk.play(nk.Sticks(6), nk.mod4)
    board.observe(lambda change: change["new"].winer, "match")
    click(board, "move 0")
    assert "winer" in text(board, "alert")
    assert board.match.moves == (1, 1)
    assert "leaving 4" in text(board, "status")
