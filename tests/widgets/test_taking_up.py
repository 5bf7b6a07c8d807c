"""Whatever is clicked in a view, a new kernel's view can go on from there."""

import json
from random import Random

import pytest

import nimkit as nk
from tests.solvers.example_games import Custom
from tests.widgets.clicking import click, keys, text

GO_ON = "Go on from where I left off"
ODD_MOVES = Custom(9, lambda n: {frozenset([t]): n - t for t in (1, 2) if t <= n})


def hand_over(earlier, view):
    assert earlier.state["identity"] == view.state["identity"]
    view._handle_custom_msg({"left": json.loads(json.dumps(earlier.state["progress"]))}, [])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("make", "clicks", "place"),
    [
        (lambda: nk.play(nk.TicTacToe()), ("move", "Undo"), lambda view: view.match.position),
        (lambda: nk.play(nk.Nim(3, 4), computer_starts=True), "move", lambda view: view.match),
        (lambda: nk.play(ODD_MOVES), "move", lambda view: view.match),
        (lambda: nk.discover(nk.Sticks(9)), ("pile", "Win", "Los"), lambda view: view.marks),
        (
            lambda: nk.explore(nk.Sticks(6), values=False),
            ("node", "Reveal", "Make this", "Earlier"),
            lambda view: (len(keys(view, "node")), keys(view, "Earl")),
        ),
        (
            lambda: nk.step_through(nk.Sticks(4), quiz=True),
            ("Forward", "answer"),
            lambda view: keys(view),
        ),
    ],
)
def test_a_view_goes_on_where_another_left_off(make, clicks, place, seed):
    earlier, view, random = make(), make(), Random(seed)
    for _ in range(7):
        if choices := keys(earlier, clicks):
            click(earlier, random.choice(choices))
    hand_over(earlier, view)
    click(view, GO_ON)
    assert (place(view), text(view, "alert")) == (place(earlier), "")
    assert view.state["progress"] == earlier.state["progress"]


def test_an_offer_that_is_not_taken_lasts_until_there_is_new_work():
    earlier, view = nk.play(nk.Sticks(21), nk.mod4), nk.play(nk.Sticks(21), nk.mod4)
    click(earlier, "move 1")
    hand_over(earlier, view)
    assert (view.match.moves, view.state["progress"]) == ((), earlier.state["progress"])
    click(view, "move 0")
    assert (view.match.moves, GO_ON in keys(view)) == ((1, 1), False)


def test_work_that_no_longer_fits_the_rules_is_refused_in_a_sentence():
    earlier = nk.play(Custom(9, lambda n: {t: n - t for t in (1, 2, 3) if t <= n}), None)
    click(earlier, "move 2")
    view = nk.play(Custom(9, lambda n: {1: n - 1} if n else {}), None)
    hand_over(earlier, view)
    click(view, GO_ON)
    assert "The game has changed since then" in text(view, "alert")
