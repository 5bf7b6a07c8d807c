"""Whatever is clicked in a view, the view that its cell makes next can go on from there."""

import json
import os
import re
import subprocess
import sys
import time
from copy import copy
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, partial
from pathlib import Path
from random import Random

import pytest
from ipywidgets import IntRangeSlider, IntSlider

import nimkit as nk
from nimkit.widgets import reruns, saving
from nimkit.widgets.view import EARLIER, GO_ON
from tests.example_games import Custom
from tests.games_with_turns import Kalah
from tests.widgets.clicking import click, keys, text

ODD_MOVES = Custom(9, lambda n: {frozenset([t]): n - t for t in (1, 2) if t <= n})


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs a function as a notebook's cell, by default in a new kernel."""

    def run_cell(code, cell="one", notebook="a.ipynb", new_kernel=True):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": object()}}
        monkeypatch.setattr(reruns, "_request", lambda: request)
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / notebook))
        if new_kernel:
            monkeypatch.setattr(saving, "_in_memory", {})
            monkeypatch.setattr(reruns, "_made", {})
        return code()

    return run_cell


def sticks():
    return nk.play(nk.Sticks(21), nk.mod4)


def taken_up(view):
    click(view, GO_ON)
    assert text(view, "alert") == ""
    return view


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("make", "clicks", "place"),
    [
        (lambda: nk.play(nk.TicTacToe()), ("move", "Undo"), lambda view: view.match.position),
        (
            lambda: nk.play(nk.Nim(3, 4), computer_starts=True, seed=1),
            "move",
            lambda view: view.match,
        ),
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
            lambda view: keys(view, ("Back", "Forward", "answer")),
        ),
    ],
)
def test_a_view_starts_afresh_and_goes_on_when_asked(run, make, clicks, place, seed):
    earlier, random = run(make), Random(seed)
    fresh = copy(place(earlier))
    assert GO_ON not in keys(earlier)
    for _ in range(7):
        if choices := keys(earlier, clicks):
            click(earlier, random.choice(choices))
    run(make)  # a run with no click changes nothing
    view = run(make)
    assert place(view) == fresh
    if place(earlier) != fresh:
        assert place(taken_up(view)) == place(earlier)


def offers(view):
    menu = re.search(f'<select[^>]*"{EARLIER}".*?</select>', view.state["html"])
    return re.findall(r'<option value="([^"]*)"', menu[0]) if menu else []


def strip():
    return nk.discover(nk.Sticks(21))


def marked(view, piles):
    for pile in range(piles):
        click(view, "Winning" if pile % 4 else "Losing")
    return view


def test_a_new_start_replaces_nothing_and_each_run_says_what_it_holds(run, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(time, "time", partial(float, time.time() - 2 * 86_400))
        marked(run(strip), 11)
    view = marked(run(strip), 1)
    assert offers(view) == ["11 piles marked, 2 days ago"]
    click(view, GO_ON)
    assert (len(view.marks), offers(view)) == (11, ["1 pile marked, just now"])
    marked(run(strip), 2)
    view = run(strip)
    assert [each.split()[0] for each in offers(view)] == ["2", "11", "1"]
    click(view, EARLIER, offers(view)[1])
    assert len(taken_up(view).marks) == 11


def test_going_on_from_a_stray_click_leaves_the_fuller_run_on_offer(run):
    marked(run(strip), 9)
    marked(run(strip), 1)
    view = taken_up(run(strip))
    assert offers(view) == ["9 piles marked, just now"]
    assert len(taken_up(view).marks) == 9


def test_a_notebook_that_is_tidied_into_a_folder_keeps_its_work(run, tmp_path):
    (tmp_path / "done").mkdir()
    marked(run(strip), 3)
    (tmp_path / "a.ipynb").touch()
    assert GO_ON not in keys(run(strip, notebook="done/b.ipynb"))  # that work is still a's
    (tmp_path / "a.ipynb").rename(tmp_path / "done/b.ipynb")
    assert len(taken_up(run(strip, notebook="done/b.ipynb")).marks) == 3


def test_the_last_few_runs_are_kept_and_the_fullest_always(run, tmp_path):
    for piles in [11, *range(1, 9)]:
        marked(run(strip), piles)
    assert [int(each.split()[0]) for each in offers(run(strip))] == [8, 7, 6, 5, 4, 11]
    assert len([*tmp_path.glob(".nimkit/*")]) == 6


def test_a_setting_alone_is_no_work_and_a_restart_loses_no_earlier_run(run):
    click(run(sticks), "move 1")
    click(run(sticks), "Hints", True)
    click(taken_up(run(sticks)), "Restart")
    assert offers(view := run(sticks)) == [] and taken_up(view).match.moves == (2, 3)


def test_a_renamed_lesson_and_the_fresh_one_in_its_place_both_keep_their_work(run):
    marked(run(strip), 11)
    marked(run(strip), 1)
    for notebook in "a.ipynb", "a, first try.ipynb":
        assert [each.split()[0] for each in offers(run(strip, notebook=notebook))] == ["1", "11"]


@pytest.mark.parametrize("follows", [False, True])
def test_a_folder_that_is_renamed_is_not_made_again(run, tmp_path, monkeypatch, follows):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/a.ipynb").touch()
    monkeypatch.chdir(tmp_path / "old" if follows else tmp_path)
    view = marked(run(strip, notebook="old/a.ipynb"), 1)
    (tmp_path / "old").rename(tmp_path / "new")
    click(view, "Winning")
    assert [each.name for each in tmp_path.iterdir()] == ["new"]
    assert len(taken_up(run(strip, notebook="new/a.ipynb")).marks) == 1 + follows


@pytest.mark.parametrize("spell", [str, frozenset, lambda name: (frozenset(name), 1)])
def test_the_same_moves_come_back_in_whatever_order_they_are_listed(run, spell):
    def game(order):
        takes = {"one": 1, "two": 2, "three": 3}
        return Custom(9, lambda n: {spell(t): n - takes[t] for t in order if takes[t] <= n})

    before, after = game(["one", "two", "three"]), game(["three", "one", "two"])
    click(run(lambda: nk.play(before, None)), "move 0")
    assert taken_up(run(lambda: nk.play(after, None))).match.position == 8
    tree = run(lambda: nk.explore(before))
    for key in keys(tree, "node")[1], "Make this the root":
        click(tree, key)
    assert text(taken_up(run(lambda: nk.explore(after))), "status").startswith("At 8")
    click(run(lambda: nk.step_through(before, depth=1)), "Forward")
    click(search := run(lambda: nk.step_through(after, depth=1)), GO_ON)
    assert "does not fit" in text(search, "alert")


Side = Enum("Side", "X O")


@dataclass(frozen=True)
class Pile:
    sticks: int

    @cached_property
    def is_large(self):
        return self.sticks > 3


class Linked:
    def __init__(self, sticks):
        self.sticks, self.itself = sticks, self

    def __eq__(self, other):
        return self.sticks == getattr(other, "sticks", None)

    def __hash__(self):
        return self.sticks


@pytest.mark.parametrize("kind", [Pile, Linked])
def test_moves_and_positions_that_are_objects_are_saved_and_found_again(run, kind):
    def moves(at):
        getattr(at, "is_large", None)
        return {side: kind(at.sticks - side.value) for side in Side if side.value <= at.sticks}

    def board():
        return nk.play(Custom(kind(9), moves), None)

    click(first := run(board), "move 1")
    assert text(first, "alert") == ""
    assert taken_up(run(board)).match.position.sticks == 7


def test_a_move_is_named_alike_in_every_kernel():
    code = (
        "from nimkit.widgets.digests import digest; print(digest((frozenset('abcdef'), object())))"
    )
    settings = [os.environ | {"PYTHONHASHSEED": seed} for seed in "12"]
    assert (
        len({subprocess.check_output([sys.executable, "-c", code], env=e) for e in settings}) == 1
    )


def test_marks_outlast_a_look_round_a_fresh_strip(run):
    click(run(strip), "Losing")
    view = run(strip)
    for key, value in [("pile 3", None), ("Columns", "4"), ("You may take", "1, 2")]:
        click(view, key, value)
    assert taken_up(run(strip)).marks == {0: "loss"}


def test_a_move_is_saved_before_the_computer_has_answered(run, tmp_path):
    seen = []

    def opponent(n):
        seen.extend(json.loads(each.read_text()) for each in tmp_path.glob(".nimkit/*"))
        return 1

    click(run(lambda: nk.play(nk.Sticks(21), opponent)), "move 2")
    assert [len(run["progress"][1]) for run in seen] == [1]


def test_each_cell_and_each_board_in_a_cell_has_its_own_game(run):
    def two():
        return sticks(), sticks()

    for board, move in zip(run(two), ("move 0", "move 1"), strict=True):
        click(board, move)
    assert GO_ON not in keys(run(sticks, cell="two"))
    assert [taken_up(board).match.moves for board in run(two)] == [(1, 1), (2, 3)]


def test_a_renamed_or_copied_notebook_has_the_games_and_does_not_change_them(run):
    click(run(sticks), "move 1")
    click(taken_up(run(sticks, notebook="Copy [1] é.ipynb")), "move 0")
    assert taken_up(run(sticks)).match.position == 16
    assert taken_up(run(sticks, notebook="Copy [1] é.ipynb")).match.position == 12


def test_play_goes_on_where_nothing_can_be_written(run, tmp_path):
    (tmp_path / ".nimkit").write_text("in the way")
    click(view := run(sticks), "move 1")
    assert (view.match.position, text(view, "alert")) == (16, "")
    assert taken_up(run(sticks, new_kernel=False)).match.position == 16


@pytest.mark.parametrize("damage", [b"", b'{"one": [', b"\xff\x00", b"[1]", b"null"])
def test_a_damaged_file_is_passed_over(run, tmp_path, damage):
    click(run(sticks), "move 0")
    for file in [*tmp_path.glob(".nimkit/*"), tmp_path / ".nimkit/a.ipynb.json"]:
        file.write_bytes(damage)
    view = run(sticks)
    assert GO_ON not in keys(view)
    click(view, "move 1")
    assert taken_up(run(sticks)).match.position == 16


def test_voila_neither_reads_nor_writes(run, monkeypatch):
    click(run(sticks), "move 1")
    with monkeypatch.context() as voila:
        voila.setenv("VOILA_PREHEAT", "False")
        view = run(sticks)
        assert GO_ON not in keys(view)
        click(view, "move 0")
    assert taken_up(run(sticks)).match.position == 16


def piles():
    return nk.what_if(lambda pile: nk.play(nk.Sticks(pile), None), pile=IntSlider(5))


def test_a_slider_loses_no_game_and_a_new_run_starts_afresh(run):
    box = run(piles)
    slider = box.children[0]
    for slider.value in (8, 9):
        click(box.children[2], "move 1")
    for slider.value in (5, 8, 9):
        assert box.children[2].match.position == {5: 5, 8: 6, 9: 7}[slider.value]
    for new_kernel in (False, True):
        box = run(piles, new_kernel=new_kernel)
        assert box.children[2].match.position == 5
    taken_up(box.children[-1])
    assert (box.children[0].value, box.children[2].match.position) == (9, 7)
    box.children[0].value = 8
    assert taken_up(box.children[2]).match.position == 6


def test_a_game_at_the_sliders_first_place_is_where_you_left_off(run):
    run(piles).children[0].value = 9
    click(run(piles).children[2], "move 1")
    taken_up((box := run(piles)).children[-1])
    assert (box.children[0].value, box.children[2].match.position) == (5, 3)


def test_a_range_slider_is_kept(run):
    def span():
        return nk.what_if(lambda ends: ends, ends=IntRangeSlider(value=(2, 5)))

    run(span).children[0].value = (3, 4)
    taken_up((box := run(span)).children[-1])
    assert box.children[0].value == (3, 4)


def test_work_that_no_longer_fits_the_rules_is_refused_and_kept(run):
    def board(takes, more=0):
        game = Custom(9, lambda n: {t: n - t - more for t in takes if t + more <= n})
        return run(lambda: nk.play(game, None))

    click(board((1, 2, 3)), "move 2")
    for view in board((1,)), board((1, 2, 3), more=1):  # the move has gone, or leads elsewhere
        click(view, GO_ON)
        assert "does not fit" in text(view, "alert") and view.match.position == 9
    view = taken_up(board((1, 2, 3)))
    assert GO_ON not in keys(view) and view.match.position == 6


@pytest.mark.parametrize(
    ("cell", "make", "moves"),
    [
        ("default", lambda: nk.play(nk.Sticks(21)), (1, 2)),
        ("named", lambda: nk.play(nk.Sticks(21), nk.perfect, hints=True), (1, 2)),
        ("secret", lambda: nk.play(nk.Sticks(21), nk.mod4, spoilers=False), (1, 1)),
        ("cube", lambda: nk.play(nk.TicTacToe((4, 4, 4))), (2, 0)),
        ("own", lambda: nk.play(Kalah(), computer_starts=True), (1, 2, 5, 0, 2, 1)),
        ("watched", lambda: nk.play(nk.Sticks(21), player=nk.perfect), (1,)),
    ],
)
def test_progress_of_format_3_is_taken_up(run, tmp_path, cell, make, moves):
    (tmp_path / ".nimkit").mkdir()
    saved = Path(__file__).with_name("progress-by-cd19ace.json").read_bytes()
    (tmp_path / ".nimkit" / "a.ipynb.json").write_bytes(saved)
    board = taken_up(run(make, cell))
    assert board.match.moves == moves
    assert board._board_state.far is not nk.perfect  # which then guessed in a big game


def test_a_choice_of_perfect_is_kept(run):
    click(board := run(lambda: nk.play(nk.Sticks(21))), "Opponent", "perfect")
    click(board, "move 0")
    assert taken_up(run(lambda: nk.play(nk.Sticks(21))))._board_state.far is nk.perfect


def test_restart_comes_back_to_the_moves_that_the_board_was_given():
    view = nk.play(nk.TicTacToe(), None, moves=[0, 4])
    click(view, "cell 2 2")
    for key, moves in [("Restart", (0, 4)), ("Restart", (0, 4)), ("New game", ())]:
        click(view, key)
        assert view.match.moves == moves


def test_restart_begins_anew_after_a_finished_game_or_a_change_of_pile():
    click(finished := nk.play(nk.Sticks(3), None, moves=[3]), "Restart")
    click(changed := nk.play(nk.Sticks(9), None, moves=[3, 3]), "Sticks", "4")
    click(changed, "Restart")
    assert (finished.match.position, changed.match.position) == (3, 4)
