"""Undo everyday accidents in a copy of a submission, so that it earns what its author was shown.

Afterwards each of the lesson's named cells is there just once, and each check follows its answer.
A cell is known by its text or its names only where no other cell of the lesson has the same.
"""

import ast
import json
import re
from copy import deepcopy
from itertools import takewhile
from threading import Lock
from typing import Any

from nbformat.validator import isvalid

from nimkit.classroom.notebooks.cells import (
    Cell,
    as_bytes,
    code_cell,
    defines,
    grade_id,
    marks_of,
    opening_of,
    read_notebook,
    role,
)
from nimkit.classroom.notebooks.solved import Exercise, Lesson
from nimkit.core.support.prose import listing

HARMLESS_EXIT = (
    "from sys import exit  # added for marking: this one ends only its cell\n\nquit = exit"
)
_parsing = Lock()  # Python 3.11.7 can fail when two threads parse at once: CPython issue 106905


class Repair:
    """`.content` is the copy, `.made` lists the repairs, and `.doubts` are for a person."""

    def __init__(self, content: bytes, lesson: Lesson) -> None:
        self.content, self.notebook = content, read_notebook(content)
        self.made: list[str] = []
        self.doubts: list[str] = []
        self.cells: list[Cell] = self.notebook.cells
        self._models = lesson.blank.cells
        self._sort_out_labels()
        self.exercises = [each for each in lesson.exercises if self._is_there(each)]
        if lesson.exercises and not self.exercises:
            return
        self._note_edition(lesson)
        # An answer goes first, since it may have been typed or merged into its check's cell.
        for exercise in self.exercises:
            if exercise.answer:
                self._mend_answer(exercise.answer, exercise.title)
        for exercise in self.exercises:
            self._mend_check(exercise)
        for exercise in self.exercises:
            if id(exercise.answer) in self._ambiguous:
                self._keep_answers_apart(exercise)
        for model in self._models[::-1]:
            if role(model) == "written":
                self._mend_written(model)
            elif model.cell_type == "code" and role(model) != "check":
                self._restore_if_needed(model)
        self._disarm_exit()
        self._finish()

    def _is_there(self, exercise: Exercise) -> bool:
        return any(self._copies(model) for model in (exercise.check, exercise.answer) if model)

    def _copies(self, model: Cell) -> list[Cell]:
        """The cells that stand for `model`, by their metadata or else by their text."""
        by_text = id(model) not in self._ambiguous
        return [
            cell
            for cell in self.cells
            if grade_id(cell) == grade_id(model)
            or (by_text and self._may_stand_for(cell, model) and _resembles(cell, model))
        ]

    def _may_stand_for(self, cell: Cell, model: Cell) -> bool:
        """An answer may be typed into a check's cell, but another exercise's answer is not one."""
        if role(model) == "answer":
            return grade_id(cell) not in self._answers
        return not grade_id(cell)

    def _sort_out_labels(self) -> None:
        """Find the lesson's cells that only their labels tell apart, and mend what is certain."""
        labelled = [model for model in self._models if grade_id(model)]
        self._answers = {grade_id(model): model for model in labelled if role(model) == "answer"}
        self._ambiguous = set()
        for model in labelled:
            twins = [id(each) for each in self._models if _resembles(each, model)]
            if len(twins) < 2:
                continue
            self._ambiguous.add(id(model))
            alike = [cell for cell in self.cells if _resembles(cell, model)]
            if len(alike) == len(twins) and not self._copies(
                model
            ):  # so their order says which is which
                cell = alike[twins.index(id(model))]
                if not grade_id(cell):
                    self._label([cell], model, f"the cell that begins {opening_of(cell)}")
        for cell in self.cells:  # pasted from one exercise, and made into the answer to another
            own = self._answers.get(grade_id(cell))
            others = [each for each in self._answers.values() if id(each) not in self._ambiguous]
            if own and not _resembles(cell, own) and any(_resembles(cell, o) for o in others):
                del cell.metadata["nbgrader"]
                self.made += ["took another exercise's label off an answer"]

    def _note_edition(self, lesson: Lesson) -> None:
        known = set(map(grade_id, self._models))
        foreign = [cell for cell in self.cells if marks_of(cell) and grade_id(cell) not in known]
        if extra := [grade_id(cell) for cell in foreign if role(cell) == "check"]:
            self.doubts += [
                f"It is of another edition: this course has no {listing(extra, 'or')}, so that "
                "work earned nothing."
            ]
        if absent := [f"“{each.title}”" for each in lesson.exercises if each not in self.exercises]:
            self.doubts += [
                f"It lacks {listing(absent, 'and')}, which could not be marked: it is of another "
                "edition, or the cells were deleted."
            ]
        for cell in foreign:
            del cell.metadata["nbgrader"]
            self.made += ["set aside the labels of cells that this course's lesson lacks"]

    def _mend_answer(self, model: Cell, title: str) -> None:
        for cell in self._copies(model):
            if cell.cell_type != "code":
                cell.pop("attachments", None)
                cell.update(cell_type="code", outputs=[], execution_count=None)
                self.made += [f"made the answer to “{title}” a code cell again"]
        for cell in self._copies(model):
            self._join_halves(cell, title)
        copies = self._copies(model)
        if model.source.startswith("%%writefile") and copies:
            self._mend_file_line(copies, model.source.partition("\n")[0])
        blanks = [cell for cell in copies if _words(cell.source) == _words(model.source)]
        # Where exercises share a name, a blank keeps one's answer from standing for the next.
        is_needed = len(blanks) == len(copies) or id(model) in self._ambiguous
        for blank in () if is_needed else blanks:
            del self.cells[self._at(blank)]
            self.made += [f"removed a blank copy of the answer to “{title}”"]
        self._label(self._copies(model), model, f"the answer to “{title}”")

    def _mend_file_line(self, copies: list[Cell], line: str) -> None:
        """A program is checked only if its cell begins by saving it under the lesson's name."""
        pattern = r"(?m)^[ \t]*%%writefile.*\n"
        for cell in [cell for cell in copies if re.search(pattern, cell.source)] or copies[-1:]:
            if cell.source.lstrip().partition("\n")[0].strip() != line:
                is_bash = re.search(r"%%writefile.*\.sh\b", cell.source)
                program = re.sub(pattern, "", cell.source)
                cell.source = "\n".join([line, *(["#!/bin/bash"] if is_bash else []), program])
                self.made += [f"made `{line}` the first line of the program's cell"]

    def _join_halves(self, cell: Cell, title: str) -> None:
        while (at := self._at(cell)) is not None and at + 1 < len(self.cells):
            rest, whole = self.cells[at + 1], f"{cell.source}\n{self.cells[at + 1].source}"
            is_cut = rest.source.lstrip("\n")[:1].isspace() or not _parse(cell.source)
            in_a_file = cell.source.startswith("%%writefile") and grade_id(rest) == grade_id(cell)
            is_cut = is_cut and bool(_parse(whole)) and role(rest) in ("", "answer")
            if rest.cell_type != "code" or not (is_cut or (in_a_file and rest.source[:2] != "%%")):
                return
            cell.source = whole
            del self.cells[at + 1]
            self.made += [f"joined the halves of the answer to “{title}”"]

    def _label(self, copies: list[Cell], model: Cell, what: str) -> None:
        """Give the model's metadata to just one of its copies."""
        labelled = [cell for cell in copies if grade_id(cell) == grade_id(model)]
        for cell in labelled[:-1]:
            del cell.metadata["nbgrader"]
            self.made += [f"{what} was copied or split: kept every part, and labelled one"]
        for cell in (labelled or copies)[-1:]:
            if any(
                marks_of(cell).get(key) != marks_of(model)[key]
                for key in ("grade_id", "grade", "solution")
            ):
                cell.metadata["nbgrader"] = deepcopy(marks_of(model))
                self.made += [f"restored the label of {what}"]

    def _mend_check(self, exercise: Exercise) -> None:
        model, what = exercise.check, f"the check of “{exercise.title}”"
        copies, check = self._copies(model), deepcopy(model)
        check.outputs, check.execution_count = [], None
        if id(exercise.answer) in self._ambiguous:  # a later copy would see a later answer
            first = min(map(self._at, self._copies(exercise.answer)), default=0)
            copies.sort(key=lambda cell: (self._at(cell) >= first, -self._at(cell)))
        for cell in copies:
            if cell.cell_type == "code":  # keep what the student was last shown
                check.outputs, check.execution_count = cell.outputs, cell.execution_count
        if copies:
            self.cells.insert(self._at(copies[-1]) + 1, check)
            if len(copies) > 1:
                self.made += [f"{what} was copied or split: kept one"]
            elif grade_id(copies[0]) != grade_id(model) or copies[0].cell_type != "code":
                self.made += [f"restored the label of {what}"]
        else:
            self.made += [f"put back {what}"]
        for cell in copies:
            cell.metadata.pop("nbgrader", None)
            if _words(cell.source) == _words(model.source):
                del self.cells[self._at(cell)]
            elif len(copies) == 1:  # it stays as an ordinary cell, for it may hold their code
                self.made += [f"added the course's own version of {what}"]
                self.doubts += [
                    "Its checks differ from the course's, so it is of another edition or was "
                    "edited. It was marked by the course's checks."
                ]
        self._put_after_answer(check, exercise)

    def _put_after_answer(self, check: Cell, exercise: Exercise) -> None:
        answers, at = self._copies(exercise.answer) if exercise.answer else [], self._at(check)
        is_shared = id(exercise.answer) in self._ambiguous
        if at is not None and is_shared:
            return
        if at is not None:
            above = [cell for cell in answers if self._at(cell) < at]
            ran = [cell.execution_count or 0 for cell in (*above[-1:], *answers[-1:], check)]
            # An answer below its check counts if it is the only one, or was the last run before it.
            if above == answers or (above and not ran[0] < ran[1] < ran[2]):
                return
            del self.cells[at]
            self.made += [f"moved the check of “{exercise.title}” below its answer"]
        start = self._at(answers[0 if is_shared else -1]) + 1 if answers else 0
        position = next(at for at, model in enumerate(self._models) if model is exercise.check)
        later = {_words(model.source) for model in self._models[position + 1 :]} - {""}
        ends = (
            at
            for at, cell in enumerate(self.cells[start:], start)
            if is_shared or _words(cell.source) in later
        )
        self.cells.insert(next(ends, len(self.cells)), check)

    def _keep_answers_apart(self, exercise: Exercise) -> None:
        """Put back a blank that was deleted, if its check would else see an earlier answer."""
        at, model = self._at(self._copies(exercise.check)[-1]), exercise.answer
        others = {grade_id(each.check) for each in self.exercises if each.answer is not model}
        own = list(takewhile(lambda cell: grade_id(cell) not in others, self.cells[:at][::-1]))
        if not any(_resembles(cell, model) for cell in own):
            self.cells.insert(at - len(own), code_cell(model.source))
            self.made += [f"put back the blank answer to “{exercise.title}”"]

    def _mend_written(self, model: Cell) -> None:
        copies = self._copies(model)
        for cell in copies:
            if cell.cell_type != "markdown":
                cell.pop("outputs", None)
                cell.pop("execution_count", None)
                cell.cell_type = "markdown"
                self.made += ["made a written answer a text cell again"]
        self._label(copies, model, "a written answer")

    def _restore_if_needed(self, model: Cell) -> None:
        """Put back a lesson's cell, before the first that uses a name which only it defines."""
        code = [cell for cell in self.cells if cell.cell_type == "code"]
        if role(model) == "locked":  # only a true copy of it will do
            self._label(self._copies(model), model, "the cell that holds the checks")
            if any(_words(cell.source) == _words(model.source) for cell in code):
                return
            code = [cell for cell in code if not set(defines(model)) & set(defines(cell))]
        names = set(defines(model)) - {name for cell in code for name in defines(cell)}
        users = [cell for cell in code if names & set(re.findall(r"\w+", cell.source))]
        if users:
            self.cells.insert(self._at(users[0]), code_cell(model.source))
            self.made += [
                f"put back the lesson's cell that defines {listing(sorted(names), 'and')}"
            ]

    def _disarm_exit(self) -> None:
        trees = [_parse(cell.source) for cell in self.cells if cell.cell_type == "code"]
        names = {getattr(node, "id", "") for tree in trees if tree for node in ast.walk(tree)}
        if names & {"exit", "quit"} and self.cells[0].source != HARMLESS_EXIT:
            self.cells.insert(0, code_cell(HARMLESS_EXIT))
            self.made += ["made exit() end only its own cell"]

    def _finish(self) -> None:
        if not self.made and not isvalid(json.loads(self.content)):
            self.made += ["mended the file's format"]
        if self.made:
            self.content = as_bytes(self.notebook)
        self.made, self.doubts = list(dict.fromkeys(self.made)), list(dict.fromkeys(self.doubts))

    def _at(self, cell: Cell) -> Any:
        """Where this very cell is: two cells can be equal."""
        return next((at for at, each in enumerate(self.cells) if each is cell), None)


def _resembles(cell: Cell, model: Cell) -> bool:
    """Does it define a name that the answer `model` does, or begin as another kind of cell does?"""
    if role(model) == "answer":
        return bool(set(defines(model)) & set(defines(cell)))
    opening = _words(model.source.partition("\n")[0] if role(model) == "written" else model.source)
    return bool(opening) and _words(cell.source).startswith(opening)


def _words(source: str) -> str:
    """A cell's text, without what differs between two blank copies of it."""
    return re.sub(r"# YOUR CODE HERE|raise NotImplementedError.*|feedback *=|\s", "", source)


def _parse(source: str) -> ast.Module | None:
    try:
        with _parsing:
            return ast.parse(re.sub(r"(?m)^[%!](?!%).*", "", source))  # without IPython's own lines
    except (SyntaxError, ValueError, RecursionError):
        return None
