"""Each small change to a model answer is refused, or is as right as the model by a wider test."""

import ast
import re
from difflib import unified_diff
from pathlib import Path

import pytest

import nimkit as nk
from nimkit.classroom.exercises import CHECKS
from nimkit.classroom.notebooks.solved import SOLUTION, Lesson
from tests.classroom.mutation.mutants import python_mutants
from tests.notebooks.files import SOLVED, names_before

pytestmark = [pytest.mark.mutation, pytest.mark.filterwarnings("ignore::SyntaxWarning")]
CHECK = re.compile(r'check_exercise\("(.*?)", (.*)\)')
EXERCISES = {
    CHECK.search(exercise.check.source)[1]: (path, exercise.check.id)
    for path in SOLVED
    for exercise in Lesson(path).exercises
    if "homework" not in path.name
}


def solution_lines(source):
    spans = [each.span() for each in SOLUTION.finditer(source)]
    return {n + 1 for a, b in spans for n in range(source[:a].count("\n"), source[:b].count("\n"))}


def test_every_check_has_a_wider_comparison():
    from tests.classroom.mutation.wider import WIDER

    assert WIDER.keys() == EXERCISES.keys() == CHECKS.keys() - {"homework"}


@pytest.mark.parametrize(
    "check",
    [
        # Each of these mutants plays matches of Connect Four.
        pytest.param(check, marks=pytest.mark.thorough) if check == "10 evaluate" else check
        for check in EXERCISES
    ],
)
def test_no_wrong_mutant_passes(check, tmp_path, monkeypatch):
    from tests.classroom.mutation.wider import WIDER  # its inputs take a while to make

    monkeypatch.chdir(tmp_path)
    lesson, source, check_cell = names_before(*EXERCISES[check])
    source, is_file = source.replace("%%", "#"), source.startswith("%%writefile")

    def run(code):
        """The names after this answer's cell, and whether the check passes it."""
        names = dict(lesson)
        if is_file:
            Path(names["entry_file"]).write_text(code, encoding="utf-8")
        try:
            exec(code, names)
        except Exception:  # the student sees the error in their own cell
            return names, False
        answers = eval(f"[{CHECK.search(check_cell)[2]}]", names)
        return names, nk.check_exercise(check, *answers).passed

    model, passed = run(source)
    assert passed and WIDER[check](model, model)
    mutants = [code for _, code in python_mutants(source, solution_lines(source))]
    plain, survivors, equivalent = ast.unparse(ast.parse(source)).splitlines(), [], 0
    for code in mutants:
        names, passed = run(code)
        if passed and is_right(WIDER[check], names, model):
            equivalent += 1
        elif passed:
            survivors += ["\n".join([*unified_diff(plain, code.splitlines(), n=0)][3:])]
    print(f"{check}: {len(mutants)} mutants, {equivalent} equivalent")
    assert not survivors, "\n\n".join(survivors)
    assert len(mutants) > equivalent


def is_right(wider, mutant, model):
    try:
        return wider(mutant, model)
    except Exception:
        return False
