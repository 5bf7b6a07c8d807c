"""The playroom keeps its secret, and says only what is true of any guess that can be tapped."""

import re
from itertools import product

import pytest

from tests.notebooks.files import NOTEBOOKS, read
from tests.widgets.clicking import click, text

pytestmark = pytest.mark.slow
SECRET = r"\bmod(ulo|ulus)?\b|% ?4|multiple|remainder|divisible|fours?\b"
PLAYROOM = NOTEBOOKS / "playroom.ipynb"


@pytest.fixture
def room():
    names = {}
    for cell in read(PLAYROOM).cells[1:]:
        exec(cell.source, names)
    return names


def test_the_secret_is_kept_and_the_code_is_folded():
    assert not re.search(SECRET, PLAYROOM.read_text(encoding="utf-8"), re.I)
    assert all(cell.metadata.jupyter.source_hidden for cell in read(PLAYROOM).cells[1:])


@pytest.mark.parametrize(("rules", "period"), [("1, 2 or 3", 4), ("1 or 2", 3), ("1 to 5", 6)])
def test_only_the_right_guess_passes_and_a_wrong_one_meets_its_counterexample(room, rules, period):
    room["rules"].value, room["kind"].value = rules, "go up in jumps"
    for first, jump in product([1, 0, period], [2, period, period + 1]):
        room["first"].value, room["jump"].value = first, jump
        room["test"].click()
        headline, _, offer = room["verdict"].children
        offer.click()
        match = room["guess_screen"].children[1].children[0].match
        wrong = {*range(first, 50, jump)} ^ {*range(0, 50, period)}
        if wrong := wrong - {0}:
            assert f"A pile of {min(wrong)} breaks" in headline.value
            assert match.start == min(wrong)
            assert len(match.moves) == (match.start % period != 0)  # the computer takes the win
        else:
            assert "You found the secret" in headline.value
            assert match.start % period and not match.moves  # the child can win


@pytest.mark.parametrize(("starter", "lit"), [("I start", True), ("It starts", False)])
def test_a_board_lights_up_only_when_the_child_wins(room, starter, lit):
    room["pile"].value, room["starter"].value = 1, starter
    [frame] = room["table"].children
    [board] = frame.children
    board._receive(board, {"key": "move 0", "revision": board.state["revision"]}, [])
    assert board.match.over and ("won" in frame._dom_classes) == lit


def test_a_second_try_is_a_new_game(room):
    def let_me_try():
        room["verdict"].children[-1].click()
        return room["guess_screen"].children[1].children[0]

    room["kind"].value = "are big"
    room["test"].click()
    click(board := let_me_try(), "move 0")
    assert board.match.over and not let_me_try().match.moves


def test_a_tap_on_the_poison_gets_plain_words(room):
    room["game_name"].value = "Chomp"
    click(board := room["table"].children[0].children[0], "cell 0 0")
    assert text(board, "status").startswith("That is the poison! Choose a square of")
