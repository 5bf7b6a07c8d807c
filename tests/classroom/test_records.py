"""A check's result reaches marking as data, whatever its words are."""

import json

import pytest
from IPython.core.formatters import DisplayFormatter
from nbformat.v4 import new_code_cell, new_output

import nimkit as nk
from nimkit.classroom.exercises.lesson04 import _traps
from nimkit.classroom.notebooks.outputs import record_in
from tests.classroom.test_homework import altered


def cell_with(data, metadata=None):
    output = new_output("display_data", data=data, metadata=json.loads(json.dumps(metadata or {})))
    return new_code_cell(outputs=[output])


def record_of(result):
    data, metadata = DisplayFormatter().format(result)
    assert data.keys() == {"text/plain", "text/html"}
    return record_in(cell_with({"text/plain": "Right. (Other words)"}, metadata))


@pytest.mark.parametrize(
    ("check", "answer", "expected"),
    [
        ("02 is_losing", lambda n: n % 4 == 0, ("right", 1, "")),
        ("02 is_losing", ..., ("not attempted", 0, "")),
        (
            "02 is_losing",
            lambda n: print(n) or n == 0,
            ("wrong", 0, "lambda(4) gave False, but the right answer is True."),
        ),
        (
            "02 my_move",
            lambda n: 1 // 0,
            ("wrong", 0, "At 21, lambda raised ZeroDivisionError"),
        ),
        ("02 my_move", lambda n: 1, ("wrong", 0, "would have left")),
        (
            "04 set_a_trap",
            lambda game, board: _traps(board),
            ("right", 1, ""),
        ),  # its report is only "sound"
    ],
)
def test_an_exercise(check, answer, expected):
    verdict, share, counterexample, *_ = record_of(nk.check_exercise(check, answer))
    assert (verdict, share) == expected[:2]
    assert expected[2] in counterexample and "\n" not in counterexample
    assert bool(counterexample) == (verdict == "wrong")


def test_the_homework_in_an_exercise_and_by_itself(tmp_path):
    path = altered(tmp_path, "# Date: 2026-03-03\n", "")
    path.write_text(path.read_text("utf-8").replace("You forfeit.", "Bye."), "utf-8")
    for result in (nk.check_exercise("homework", path), nk.check_stick(path)):
        record = record_of(result)
        assert record[:2] == ("wrong", 0.9) and "Add Date:" in record.counterexample
        assert record.failed_rules == ["Opens with a comment block"]
        assert "“Bye.”" in record.unsure_rules[0]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Right. It passed on all 149 piles.", {"verdict": "right"}),
        ("Not attempted yet. Fill in the cell above", {"verdict": "not attempted"}),
        ("Not yet. f(2) gave 1.\nf printed 1 line:", {"counterexample": "f(2) gave 1."}),
        (
            "Not yet.\na.py passes 8.\n  FAILED: Greets\n  UNSURE: Wins\n      Read",
            {"verdict": "wrong", "failed_rules": ["Greets"], "unsure_rules": ["Wins: Read"]},
        ),
    ],
)
def test_an_output_that_05f7fc4_saved(words, expected):
    assert expected.items() <= record_in(cell_with({"text/plain": words}))._asdict().items()
