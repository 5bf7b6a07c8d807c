"""Which of a student's attempts at a lesson is the latest, as far as anything tells."""

import re
from collections.abc import Callable

from nimkit.classroom.marking.submission import Submission

SURE = ("has work in it", "was uploaded later", "is identical")
ONE_COPYING = 60  # seconds; files that were copied or unpacked together differ by less


def latest_of(
    copies: list[Submission], seen: list[str]
) -> tuple[list[Submission], dict[Submission, str]]:
    """The attempts that may be the latest, and for each other, what the latest has over it."""
    latest, left = sorted(copies, key=lambda each: str(each.download.name)), {}

    def keep(why: str, measure: Callable[[Submission], float], margin: float = 0) -> None:
        least = max(map(measure, latest)) - margin
        left.update({each: why for each in latest if measure(each) < least})
        latest[:] = [each for each in latest if each not in left]

    keep("has work in it", lambda each: not each.is_blank)
    if all(each.upload for each in latest):
        keep("was uploaded later", lambda each: each.upload)
    keep("was saved later", lambda each: each.download.saved, ONE_COPYING)
    if len({re.sub(r" ?\(\d+\)", "", str(each.download.name)) for each in latest}) == 1:
        keep("has a higher download number", _download_number)
    keep("is new since the last run", lambda each: each.digest not in seen)
    firsts = {each.work: each for each in latest[::-1]}
    keep("is identical", lambda each: each is firsts[each.work])
    return latest, left


def _download_number(submission: Submission) -> int:
    """A browser's, as in "lesson (2).ipynb"."""
    numbers = re.findall(r"\((\d{1,9})\)", submission.download.name.name)
    return int(numbers[-1]) if numbers else 0
