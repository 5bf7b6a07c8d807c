"""A game gets its extras through optional methods, and a subclass only while they are true."""

import pytest

import nimkit as nk
from nimkit.core.solver import Solver
from nimkit.looks import Look
from tests.widgets.clicking import keys


class ParitySolver(Solver):
    method = "parity"

    def value(self, steps):
        return 1 if steps % 2 else -1


class StairsLook(Look):
    def words(self):
        return f"step {self.position}"


def go_down(steps):
    return "down"


class Stairs(nk.Game):
    start = 4

    def stride(self):
        return 1

    def moves(self, steps):
        return {"down": steps - self.stride()} if steps >= self.stride() else {}

    def position_look(self, steps):
        return StairsLook(self, steps)

    def rules_in_words(self):
        return "Go down one step."

    def own_opponents(self):
        return [go_down]

    def solver_class(self):
        return ParitySolver

    def fewest_positions(self, steps):
        return steps + 1


class Taller(Stairs):
    start = 10**18


class LongLegs(Stairs):
    def stride(self):  # it changes the rules without touching `moves`
        return 4


class Plain(Stairs):
    def position_text(self, steps):
        return f"{steps} to go"


def extras(game):
    board = nk.play(game, None)
    assert keys(board, "move")
    return [text for text in ("step 4", "Go down one", "go_down") if text in board.state["html"]]


def test_a_students_game_can_have_all_that_a_built_in_one_has():
    assert extras(Stairs()) == ["step 4", "Go down one", "go_down"]
    assert (nk.solve(Taller()).method, nk.solve(Taller()).value()) == ("parity", -1)
    with pytest.raises(nk.TooBig):
        nk.census(Taller(), limit=10**15)


def test_new_rules_keep_only_the_look():
    assert (nk.solve(LongLegs()).method, nk.solve(LongLegs()).value()) == ("general", 1)
    assert extras(LongLegs()) == ["step 4"]


def test_a_text_of_its_own_takes_the_place_of_the_look_alone():
    assert (extras(Plain()), nk.solve(Plain()).method) == (["Go down one", "go_down"], "parity")


def test_an_attribute_with_the_name_of_an_optional_method_does_no_harm():
    class Old(nk.Sticks):
        rules_in_words = "Take some."
        own_opponents = 2

    assert nk.play(Old(5), computer_starts=True).match.position == 4
