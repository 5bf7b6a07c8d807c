"""Whose a download is, by the name that a learning platform gave to it or to its folder.

Canvas's patterns follow its content_zipper.rb and quiz_submission_zipper.rb, and Moodle's its
downloader.php. Blackboard and Brightspace publish no source, so theirs follow sample names.
"""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import product
from pathlib import PurePosixPath

# Canvas's number for the file. A year in that place, as in lab_2_2026_final, is somebody's own.
UPLOAD = r"(?!20\d\d_)(?P<upload>[1-9]\d{2,20})_(?P<file>.+)"
PATTERNS = [  # the loosest comes last
    # Student A_111_assignsubmission_file/work.ipynb
    ("Moodle", r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),
    # 40001-50001 - Student A - Mar 5, 2026 1000 AM/work.ipynb
    ("Brightspace", r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<date>.*?\d{4}.*?)( - (?P<file>.+))?"),
    # Lab_2_3100201_attempt_2026-03-02-10-00-00_work.ipynb, where "attempt" may be translated
    ("Blackboard", r"(?P<id>.+?_.+?)_[^\W\d_]+_(?P<date>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"),
    # student_a71_question_900_650001_work.ipynb, from a quiz
    ("Canvas", rf"(?P<name>((?!_\d+_\d)[-\w])*?)(?P<id>[1-9]\d*)_question_\d+_{UPLOAD}"),
    # LATE_anon_Qx7bT_650001_work.ipynb
    ("Canvas", rf"(?P<late>late_)?(?P<id>anon_[a-z0-9]{{5}})_{UPLOAD}"),
    # studenta_LATE_7_650001_work.ipynb, or group1_41_650003_work.ipynb
    ("Canvas", rf"(?P<name>\D+?|\w+?)(?P<late>_late)?_(?P<id>[1-9]\d*)_{UPLOAD}"),
]
DAYS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")
DATES = ["%Y-%m-%d-%H-%M-%S", *map(" ".join, product(DAYS, ("%I%M %p", "%H%M")))]


@dataclass(frozen=True)
class Owner:
    """What the platform says of one file."""

    platform: str
    id: str  # on Blackboard the assignment's title too, since nothing shows where that ends
    name: str  # none on Blackboard, or if marking is anonymous
    upload: int  # greater for a later attempt, or 0 if the name does not tell
    late: bool
    path: PurePosixPath  # the download's, without what the platform added

    @property
    def key(self) -> tuple[str, ...]:
        """All that it says of the student. Canvas writes a name with _ and - only in a quiz."""
        name = re.sub("[-_]", "", self.name) if self.platform == "Canvas" else self.name
        return self.platform, self.id, name


def owner_of(path: PurePosixPath) -> Owner | None:
    """The student whom a platform names, if one does.

    >>> owner = owner_of(PurePosixPath("all/studenta_LATE_7_6500_work-2.ipynb"))
    >>> owner.name, owner.id, owner.upload, owner.late, str(owner.path)
    ('studenta', '7', 6500, True, 'all/work-2.ipynb')
    """
    parts = [unicodedata.normalize("NFC", part) for part in path.parts]
    # Files and zips go first, since a folder such as cs_101_2026_spring only looks like Canvas's.
    places = sorted(range(len(parts)), key=lambda at: not PurePosixPath(parts[at]).suffix)
    for (platform, pattern), at in product(PATTERNS, places):
        if found := re.fullmatch(pattern, parts[at], re.I):
            about = found.groupdict("")
            return Owner(
                platform,
                about["id"],
                about.get("name", "").strip(),
                int(about.get("upload") or _as_number(about.get("date", ""))),
                bool(about.get("late")),
                PurePosixPath(*parts[:at], about["file"], *parts[at + 1 :]),
            )
    return None


def _as_number(date: str) -> int:
    """A date as digits that sort, or 0 if it is in a form or a language that is not known here.

    >>> _as_number("Mar 5, 2026 105 PM"), _as_number("5 maart 2026 1305")
    (20260305130500, 0)
    """
    words = re.sub(r"[,:_.]", "", date).split()
    plain = " ".join(word.zfill(4) if word.isdigit() and word[2:] else word for word in words)
    for form in DATES:
        with suppress(ValueError):
            return int(datetime.strptime(plain, form).strftime("%Y%m%d%H%M%S"))
    return 0


def receipts_among(paths: list[PurePosixPath]) -> set[PurePosixPath]:
    """Brightspace's index, and Blackboard's note on each attempt that came with a file."""
    owners = {path: owner for path in paths if (owner := owner_of(path))}
    notes = {path for path, owner in owners.items() if path.parent == owner.path}
    with_work = {(owner.id, owner.upload) for path, owner in owners.items() if path not in notes}
    receipts = {path for path in notes if (owners[path].id, owners[path].upload) in with_work}
    if any(owner.platform == "Brightspace" for owner in owners.values()):
        receipts |= {path for path in paths if path.name == "index.html" and path not in owners}
    return receipts
