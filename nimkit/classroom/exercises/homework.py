"""The check of the homework's notebook."""

from nimkit.classroom.exercises.written_file import missing
from nimkit.classroom.homework.check_stick import check_stick
from nimkit.classroom.homework.stick_report import StickReport
from nimkit.core.errors import NimkitError
from nimkit.referee.feedback import Feedback, judged


def stick_program(path: str) -> StickReport | Feedback:
    """The homework, in which each rule earns its own mark."""
    if feedback := missing(path, "program"):
        return feedback
    try:
        return check_stick(path, own_work=True)
    except NimkitError as obstacle:  # the program never ran, so it is not to blame
        return judged(False, str(obstacle))
