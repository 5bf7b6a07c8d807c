"""Boards, trees and quizzes with extra turns, dice and loops."""

import re
from collections import Counter
from itertools import chain

import pytest
from hypothesis import given, settings
from pypdf import PdfReader

import nimkit as nk
from nimkit import Chance, NumberTree
from nimkit.core.solver.outcomes import move_outcomes
from nimkit.core.support.prose import listing, number_words
from nimkit.drawing.boards import Play, large_picture, look
from nimkit.drawing.scene import Text
from nimkit.drawing.trees.solved_tree import draw_solved, whole_solved_tree
from tests.games_with_turns import (
    Boxes,
    Drawn,
    DrawnWithDice,
    Gamble,
    Kalah,
    Morris,
    Pig,
    RollFirst,
    Shuffle,
    TakeNone,
    games_with_turns,
    plain_value,
)
from tests.widgets.clicking import click, keys, text

TREE = NumberTree([Chance([(0.9, [2, 5]), (0.1, [3, 4])]), Chance([(1 / 3, -3), (2 / 3, 3)])])


def test_the_computer_takes_all_its_turns_and_undo_takes_back_one_of_yours():
    board = nk.play(Kalah(), computer_starts=True)
    assert board.match.movers == (1, 1)
    assert "“pit 2”, went again and played “pit " in text(board, "status")
    board = nk.play(Kalah())
    click(board, "cell 1 2")
    assert "Your turn again" in text(board, "status")
    click(board, "cell 1 1")
    click(board, "Undo")
    assert board.match.moves == (1,)


def test_all_that_a_long_turn_changed_is_marked():
    board = nk.play(game := Kalah(), computer_starts=True)
    was, now = ([*chain(*game.position_grid(at))] for at in (game.start, board.match.position))
    marked = [each for each in board._still()[0].shapes if getattr(each, "fill", "") == "fresh"]
    assert len(marked) == sum(old != new for old, new in zip(was, now, strict=True)) > 3


def test_every_roll_of_a_long_turn_is_told_and_shown_whatever_move_text_says():
    class Wordy(Pig):
        def move_text(self, position, move):
            return f"counter {move}"

    board = nk.play(
        Wordy(), lambda at: "hold" if at[2] > 11 else "roll", computer_starts=True, seed=5
    )
    rolls = [move for move in board.match.moves if type(move) is int]
    assert len(rolls) > 2
    assert f"rolled {listing(rolls, 'and')}" in text(board, "status")
    assert f'aria-label="Rolled {listing(rolls, "and")}"' in board.state["html"]
    assert "You rolled 4" in text(nk.play(Wordy(), moves=["roll", 4]), "status").replace(
        "played “counter roll” and ", ""
    )


def test_the_choices_between_the_rolls_of_one_turn_are_told():
    nodes = [("B", [], [], -1), ("A", [0, 0], [], 0), ("A", [1, 1], [1, 1], 0)]
    nodes += [("A", [2, 2, 2], [], 0), ("A", [3, 3], [1, 1], 0)]
    board = nk.play(DrawnWithDice(nodes), computer_starts=True, moves=[1, 2, 0, 1])
    assert re.search("rolled 1.*played 2.*rolled 0.*played 1", text(board, "status"))


def test_two_people_go_by_their_names_and_are_told_the_score():
    assert text(nk.play(Kalah(), None, moves=[0]), "status").endswith("North's turn.")
    board = nk.play(Boxes(), None, moves=[(0, 1), (0, 3), (2, 1), (2, 3), (1, 0), (1, 4), (1, 2)])
    assert text(board, "status").endswith("The score is +2 for X. X wins.")


def test_a_board_rolls_under_its_seed_and_shows_the_roll():
    boards = [nk.play(Gamble(20), None, seed=3, hints=True) for _ in range(2)]
    for board in boards:
        click(board, "move 2")
    _, face = board.match.moves
    assert boards[0].match == board.match
    assert f"X played “roll” and rolled {face}" in text(board, "status")
    assert f'aria-label="Rolled {face}"' in board.state["html"]
    assert "expected value" in text(board)
    click(board, "Undo")
    assert not board.match.moves


def test_a_board_makes_the_first_roll_and_a_watched_game_rolls_between_moves():
    board = nk.play(RollFirst(), player=nk.random_move, seed=1)
    assert len(board.match.moves) == 1
    click(board, "Next move")
    assert len(board.match.moves) == 3


@pytest.mark.slow
def test_pig_can_be_played_against_the_usual_opponent():
    board = nk.play(Pig(7), seed=2)
    while not board.match.over:
        click(board, keys(board, "move")[-1])
        assert not text(board, "alert")
    assert 2 in board.match.movers


def test_a_board_calls_a_draw_and_its_hints_see_past_the_loop():
    game = Shuffle()
    game.draw_after = 6
    board = nk.play(game, None, moves=["step"] * 5, hints=True)
    assert "loss in 2 moves" in text(board) and not text(board, "alert")
    click(board, "move 0")
    assert text(board, "status").endswith("going round after 6 moves. It's a draw.")


def test_hints_in_morris_prove_every_move(clock):
    board = nk.play(clock.slowed(Morris(), 0.000_1), hints=True)  # half a second for the whole game
    hints = re.findall(r'aria-description="([^"]*)', board.state["html"])
    assert Counter(hints) == {"win in 9 moves": 1, "loss in 8 moves": 4, "draw": 4}
    assert "This game can repeat" in text(board)


def test_trees_mark_a_position_that_has_come_back_and_stop_there():
    layout = whole_solved_tree(TakeNone(), 2)
    again = [node for node in layout.nodes if node.has_come_back]
    assert [(node.position, node.children) for node in again] == [(2, []), (1, [])]
    assert "↺ marks a position that has come back" in draw_solved(layout, values=True)[1]
    assert "Cut off" not in draw_solved(layout, values=True)[1]
    assert "↺ marks" in text(nk.explore(TakeNone()))


def test_a_number_line_names_its_losing_piles_since_their_colour_depends_on_the_theme():
    caption = " ".join(each.get_text() for each in nk.plot_moves(nk.Sticks(12)).texts)
    assert (
        "Losing for the player about to move: 0, 4, 8 and 12." in caption and "red" not in caption
    )


def test_position_plots_show_the_draws_of_a_game_that_repeats():
    for plot in nk.plot_positions, nk.plot_moves:
        assert plot(TakeNone()).get_label().endswith("Losing: 0.")


@settings(max_examples=40)
@given(games_with_turns(most=6))
def test_a_tree_shows_true_values_and_a_quiz_can_be_finished(game):
    value = plain_value(game)
    for node in whole_solved_tree(game, game.start).nodes:
        sign = 1 if game.turn(node.position) == game.turn(game.start) else -1
        assert node.badge.lstrip("+") == number_words(sign * value(node.position))
    view = nk.step_through(game, quiz=True, cut_ties=game.start % 2)
    for _ in range(200):
        for key in keys(view, "answer") or keys(view, "Forward"):
            if key in keys(view):
                click(view, key)
        assert not text(view, "alert")
    assert not keys(view, "answer") + keys(view, "Forward")


def test_the_quiz_on_a_chance_node():
    view = nk.step_through(TREE, quiz=True, prune=False)
    for answer in "23":
        click(view, "Step", 99)
        click(view, f"answer {answer}")
    click(view, "Step", 99)
    click(view, "answer 2.5")
    assert "ignores the probabilities" in text(view, "status")
    click(view, "answer 2.1")
    assert "0.9 × 2 + 0.1 × 3 = 2.1" in text(view, "status")


def test_the_quiz_on_a_tie_that_is_not_cut():
    view = nk.step_through(NumberTree([3, [3, 1]]), quiz=True, cut_ties=False)
    click(view, "Step", 99)
    click(view, "answer Cut")
    assert "never cuts on a tie" in text(view, "status")


@pytest.mark.slow
def test_probabilities_stand_on_the_branches_of_every_tree(tmp_path):
    def pdf_text(path):
        return PdfReader(path).pages[-1].extract_text()

    blank, key = nk.save_question(TREE, out=tmp_path)
    pictures = [
        text(nk.explore(TREE, depth=2)),
        " ".join(each.get_text() for each in nk.plot_tree(TREE).texts),
        pdf_text(nk.step_through(TREE).save_pdf(tmp_path)),
        pdf_text(key),
    ]
    for words in pictures:
        assert all(each in words for each in ("0.9", "2/3", "CHANCE", "2.1"))
    assert "2/3" in pdf_text(blank) and "2.1" not in pdf_text(blank)


@pytest.mark.slow
def test_a_tree_to_a_depth_with_estimates(tmp_path):
    def centre(board):
        return 3 * (board[4] == "X") - 2 * (board[4] == "O")

    options = {"depth": 2, "evaluate": centre}
    assert "MAX is ≈+3. Entered 16 nodes." in nk.plot_tree(nk.TicTacToe(), **options).get_label()
    blank, key = nk.save_question(nk.TicTacToe(), out=tmp_path, **options)
    counts = [PdfReader(each).pages[0].extract_text().count("≈") for each in (blank, key)]
    assert counts == [12 + 1, 16 + 1]  # and one in the caption
    tie = NumberTree([3, [3, 1]])
    assert "saved 0" in nk.plot_tree(tie, prune=True, cut_ties=False).get_label()
    blank, _ = nk.save_question(tie, out=tmp_path, prune=True, cut_ties=False)
    assert "α > β" in PdfReader(blank).pages[0].extract_text()


@pytest.mark.parametrize("view", [nk.discover, nk.plot_moves])
def test_views_that_need_alternation_say_so(view):
    game = Drawn([("A", [], [], -1), ("A", [0], [], 0)])
    with pytest.raises(nk.NimkitError, match="the move 0 does not pass the turn"):
        view(game)


def test_a_click_that_plays_nothing_gets_a_true_sentence():
    class Either(nk.Game):
        start = 2

        def moves(self, n):
            return {"small": n - 1, "large": 0} if n else {}

        def position_grid(self, n):
            return ["o."]

        def move_cells(self, n, move):
            return [(0, 0)]

    class Crowded(nk.ConnectFour):
        start = "O..X.."

    for game, cell, told in [
        (Either(), "cell 0 0", "More than one move uses that cell: choose with the buttons."),
        (Either(), "cell 0 1", "You cannot play there. Choose another place."),
        (Crowded(2, 3, 3), "cell 0 0", "Column 0 is full."),
        (nk.Queen(), "cell 6 7", "The piece stands there: click the cell to move it to."),
    ]:
        board = nk.play(game, None)
        click(board, cell)
        assert text(board, "status").startswith(told) and not board.match.moves
    click(board, "cell 6 0")
    assert board.match.position == (6, 0)


def test_hints_in_a_sum_can_be_read():
    game = nk.Queen() + nk.Queen(3, 4)
    plain = look(game, game.start).large(Play(game.start, game.start)).shapes
    shapes = large_picture(game, (game.start,), move_outcomes(game, game.start)).shapes
    hints = [each for each in shapes if isinstance(each, Text) and each not in plain and each.text]
    assert len(hints) > 20 and min(each.size for each in hints) > 12.9
