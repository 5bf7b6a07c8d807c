import re

import matplotlib.pyplot as plt
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import IntSlider

import nimkit as nk
from tests.core.test_searches import TEXTBOOK, TREES
from tests.widgets.clicking import click, keys, text


def test_the_textbook_search_in_words():
    view, told = nk.step_through(TEXTBOOK), []
    while "Forward" in keys(view):
        click(view, "Forward")
        told.append(text(view, "status"))
    assert all(fact in told[10] for fact in ("2 or less", "sure of 3", "α ≥ β", "cuts 2"))
    assert "backs up" in told[11] and "2 or less" in told[11]
    assert "Entered 11 nodes and saved 2." in text(view)


@settings(max_examples=25)
@given(TREES)
def test_a_quiz_asks_about_every_value_and_cut_and_takes_one_answer(tree):
    game = nk.NumberTree(tree)
    view, asked = nk.step_through(game, quiz=True), []
    while keys(view, "answer") or "Forward" in keys(view):
        for choice in keys(view, "answer") or ["Forward"]:
            click(view, choice)
            if not text(view, "status").startswith("Not quite"):
                asked += [choice] * (choice not in ("Forward", "answer Keep looking"))
                break
        else:
            pytest.fail("no answer was right")
    expected = [
        "answer Cut" if step.kind == "cut" else f"answer {step.value:g}".replace("-", "−")
        for step in nk.alphabeta(game).steps
        if step.kind in ("cut", "back up")
    ]
    assert asked == expected


def test_a_quiz_cannot_be_scrubbed_past_and_does_not_show_the_running_best():
    view = nk.step_through(TEXTBOOK, quiz=True)
    click(view, "Step", "16")
    assert keys(view, "answer") == ["answer 3", "answer 8", "answer 12"]
    assert "≤" not in text(view)


def test_a_quiz_shows_the_alpha_and_beta_that_decide_a_cut():
    view = nk.step_through(nk.NumberTree([[[5, 6], [4, 7, 1]], 0]), quiz=True)
    for answer, notes in [("6", "α=−∞ β=∞"), ("Keep looking", "α=4 β=6"), ("Cut", "α=7 β=6")]:
        click(view, "Step", "99")
        assert notes in text(view)
        click(view, f"answer {answer}")
    assert "α=−∞ β=6" in text(view)  # at the MIN node above
    assert len(keys(view, "answer")) > 1


def test_a_depth_limited_search_says_that_it_estimates():
    view = nk.step_through(nk.Sticks(21), depth=2)
    click(view, "Step", "999")
    assert text(view, "status").endswith("value 0, which is only an estimate.")


@pytest.mark.parametrize("game", [nk.TicTacToe(), nk.Sticks(21)], ids=repr)
def test_a_long_search_is_refused_with_what_would_do(game):
    with pytest.raises(nk.TooBig) as refusal:
        nk.step_through(game)
    depth = int(str(refusal.value).split("depth=")[1].split()[0])
    later = eval(str(refusal.value).split("such as ")[1][:-1])
    assert "Forward" in keys(nk.step_through(game, depth=depth))
    assert "Forward" in keys(nk.step_through(game, later))


def test_explore_hides_reveals_and_reroots():
    view = nk.explore(nk.Sticks(5), values=False)
    click(view, keys(view, "node")[1])
    assert text(view, "status") == "At 4, MIN has 3 moves. What is its value?"
    click(view, "Reveal this value")
    assert text(view, "status").endswith("for MAX is +1.")
    click(view, "Make this the root")
    assert all(fact in text(view, "status") for fact in ("At 4", "3 moves", "−1"))
    click(view, "Earlier root")
    assert len(keys(view, "node")) == 7


def mark(view, words):
    for word in words:
        click(view, {"W": "Winning", "L": "Losing"}[word])
    return text(view, "status")


def test_discover_gives_reasons_from_your_own_marks():
    view = nk.discover(nk.Sticks(12))
    assert mark(view, "LWWWW").endswith("only 1, 2 and 3, which you marked winning.")
    told = mark(view, "LL")
    assert "5 is not losing" in told and "reach 4" in told


def test_discover_does_not_judge_ahead_of_your_marks():
    replies = set()
    for word in "WL":
        view = nk.discover(nk.Sticks(12))
        click(view, "pile 8")
        replies.add(mark(view, word))
    [reply] = replies
    assert "Too soon" in reply and "5, 6 and 7" in reply


def test_discover_reasons_only_from_marks_that_it_has_verified():
    view = nk.discover(nk.Sticks(12))
    for pile in 3, 4:
        click(view, f"pile {pile}")
        told = mark(view, "L")
    assert (
        told == "These marks cannot both be right: from 4 you can reach 3, which you marked losing."
    )
    assert "in doubt" not in view.state["html"]


@given(st.lists(st.tuples(st.integers(0, 6), st.sampled_from("WL")), max_size=14))
def test_whatever_discover_says_a_pile_is_or_is_not_is_true(marks):
    view = nk.discover(nk.Sticks(6))
    for pile, word in marks:
        click(view, f"pile {pile}")
        if said := re.match(r"(\d) is (not )?(winning|losing)", mark(view, word)):
            assert ((pile % 4 > 0) == (said[3] == "winning")) != bool(said[2])
        for doubted in map(int, re.findall(r"Pile (\d), \w+, in doubt", view.state["html"])):
            assert (view.marks[doubted] == "win") != (doubted % 4 > 0)


def test_discover_can_begin_with_marks():
    assert "Is pile 2 " in text(nk.discover(nk.Sticks(5), marks={0: "loss", 1: "win"}), "status")
    for marks in {9: "win"}, {0: "lost"}, [0]:
        with pytest.raises(nk.NimkitError, match=r"marks must be like \{0: 'loss'\}"):
            nk.discover(nk.Sticks(5), marks=marks)


@pytest.mark.parametrize(
    ("game", "position", "who"),
    [(nk.TicTacToe(), "XX.OO....", "O."), (nk.Sticks(), 1, "the player who is next at this root.")],
)
def test_a_new_root_says_who_max_now_is(game, position, who):
    view = nk.explore(game, position)
    click(view, keys(view, "node")[1])
    assert "MAX is +1" in text(view, "status")
    click(view, "Make this the root")
    assert text(view, "status").endswith(f"MAX is −1. MAX is now {who}")


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("take", ["1 2 3", "1,3,4", "{2, 5}"])
def test_discover_accepts_the_solvers_labels_under_any_rules(take, misere):
    view = nk.discover(nk.Sticks(20))
    click(view, "You may take", take)
    click(view, "The last move", "loses" if misere else "wins")
    game = nk.Sticks(20, take, misere=misere)
    assert "All are right" in mark(view, ["LW"[nk.solve(game).value(n) > 0] for n in range(21)])
    assert text(view).endswith("loses.") == misere
    for columns in range(2, 11):
        click(view, "Columns", str(columns))
        assert ("each column" in text(view, "status")) == (columns % nk.period(game)[1] == 0)


def test_changing_the_rules_loses_no_marks():
    view = nk.discover(nk.Sticks(12))
    mark(view, "LW")
    for take, marks in (("0", 2), ("1 2", 0), ("3 2 1", 2)):
        click(view, "You may take", take)
        assert len(view.marks) == marks


def test_what_if_follows_its_slider_and_shows_faults():
    def fold(columns):
        return f"<b>{12 // columns}", nk.plot_positions(nk.Sticks(8), fold=columns)

    view = nk.what_if(fold, columns=(slider := IntSlider(3)))
    slider.value = 4
    assert "&lt;b&gt;3" in view.children[1].value
    assert 'alt="Positions 0 to 8 in rows of 4' in view._repr_mimebundle_()["text/html"]
    slider.value = 0
    assert "fold raised ZeroDivisionError" in view.children[1].value


def test_what_if_shows_a_figure_of_your_own():
    def chart(height):
        figure, axes = plt.subplots()
        axes.bar([0], [height])
        axes.set_title(f"Height {height}")
        return figure

    assert 'alt="Height 3"' in nk.what_if(chart, height=IntSlider(3))._page.value
