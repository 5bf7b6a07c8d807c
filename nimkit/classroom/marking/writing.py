"""Read a student's predictions and written answers from their notebook."""

import re
from typing import NamedTuple

from nimkit.classroom.notebooks.cells import Notebook, grade_id, role, typed_for
from nimkit.classroom.notebooks.solved import WRITE_HERE
from nimkit.referee.feedback import LABELS


class Question(NamedTuple):
    text: str
    is_prediction: bool
    choices: tuple[str, ...] = ()  # those that the comment beside `prediction` puts in quotes

    def choice(self, answer: str) -> str | None:
        """The lesson's own word for this answer, if it offered it."""
        return next((each for each in self.choices if plainly(each) == plainly(answer)), None)


def plainly(answer: str) -> str:
    """The same for "Losing." and "lose"."""
    words = " ".join(answer.casefold().split()).rstrip(".!")
    return LABELS.get(words, words)


def writing_in(notebook: Notebook, blank: Notebook) -> dict[Question, str]:
    """What was typed for each of the lesson's questions."""
    questions = {grade_id(cell): cell for cell in blank.cells if role(cell) == "written"}
    choices: dict[str, list[str]] = {"": []}  # those that follow each of the lesson's text cells
    for cell in blank.cells:
        if cell.cell_type == "markdown" and not role(cell):
            choices[cell.source] = []
        for comment in re.findall(r"(?m)^prediction *=[^#\n]*#(.*)", cell.source):
            choices[list(choices)[-1]] = re.findall(r'["“]([^"“”]+)["”]', comment)
    found, asked, question = {}, "", None
    for cell in notebook.cells:
        if cell.source and cell.source in choices:
            asked, question = cell.source, None
        for typed in filter(None, typed_for("prediction", cell)):
            text = _plain(asked.strip().rpartition("\n\n")[2])
            found[Question(text, True, tuple(choices[asked]))] = typed[:200]
        question = questions.get(grade_id(cell), question)
        if question and cell.cell_type != "code":  # an answer may go on in cells of its own
            typed = cell.source
            for line in question.source.splitlines():
                typed = typed.replace(line, "") if line else typed
            key = Question(_plain(question.source.replace(WRITE_HERE, "")), False)
            found[key] = f"{found.get(key, '')}\n{typed.replace('YOUR ANSWER HERE', '')}".strip()
    return {key: text[:2_000] for key, text in found.items() if text}


def _plain(markdown: str) -> str:
    return " ".join(re.sub(r"[*`]|^#+", "", markdown).split())
