"""What the check of a student's board says about slips that leave the board working."""

import sys

import pytest

import nimkit as nk
from nimkit.classroom.exercises.lesson08 import own_board


class Rules(nk.Queen):
    def __init__(self):
        super().__init__(2, 2)


class Swapped(Rules):
    def move_cells(self, position, move):
        return [move[::-1]]


def test_a_click_that_changes_its_mirror_image_is_pointed_out():
    assert "row first" in own_board(Swapped).details
    assert "row first" not in own_board(Rules).details


def test_a_board_made_from_earlier_rules_is_pointed_out(monkeypatch):
    assert "earlier" not in own_board(Swapped).details
    monkeypatch.setattr(sys.modules[__name__], "Rules", nk.Chomp)
    feedback = own_board(Swapped)
    assert not feedback.passed
    assert "run Swapped's cell again" in feedback.details


@pytest.mark.parametrize("parents", [(), (nk.Game,)])
def test_a_board_without_rules_is_told_which_parent_to_name(parents):
    board = type("MyBoard", parents, {"position_grid": lambda self, n: ["o" * n]})
    assert "class MyBoard(MyGame):" in own_board(board).details
