"""Read the instructor's own export: Canvas's gradebook, or Moodle's grading worksheet."""

import csv
import re
from dataclasses import dataclass, field
from pathlib import Path

from nimkit.classroom.marking.spreadsheet import read_table
from nimkit.core.errors import NimkitError
from nimkit.referee.files.platforms import Owner

# The columns that each platform's import needs, or shows.
CANVAS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
MOODLE = ("Identifier", "Full name", "Grade", "Maximum grade", "Last modified (grade)")
NEEDED = {"Canvas": ("ID", "Section"), "Moodle": ("Identifier", "Grade", "Last modified (grade)")}
POINTS = "Points Possible"
SUPPORTED = (
    "give Canvas's gradebook (Grades ▸ Export) or a Moodle assignment's grading worksheet, as CSV "
    "with its headers in English. For another platform, take the marks from grades.csv"
)


@dataclass
class ClassList:
    platform: str
    header: list[str]
    rows: dict[str, dict[str, str]] = field(default_factory=dict)  # each student's, by their id
    points: dict[str, str] = field(default_factory=dict)  # what each column is out of

    def id_of(self, owner: Owner | None) -> str:
        """Their id, if they are on the list."""
        is_listed = owner and owner.platform == self.platform and owner.id in self.rows
        return owner.id if owner and is_listed else ""

    def name(self, id_: str) -> str:
        """Moodle's anonymous marking gives none."""
        return self.rows[id_].get("Student") or self.rows[id_].get("Full name") or ""


def read_class_list(path: Path) -> ClassList:
    if not path.is_file():
        raise NimkitError(f"There is no file {path}: {SUPPORTED}.")
    for platform, needed in NEEDED.items():
        try:
            columns = (*CANVAS, "LastName", "FirstName", *MOODLE)
            header, lines = read_table(path.read_bytes(), columns, needed)
        except csv.Error:
            raise NimkitError(f"{path} is damaged, or is not CSV: {SUPPORTED}.") from None
        if header and (platform == "Moodle" or {"Student", "LastName"} & set(header)):
            return _read_rows(path, ClassList(platform, header), lines)
    raise NimkitError(f"{path} is not a class list that nimkit knows: {SUPPORTED}.")


def _read_rows(path: Path, listed: ClassList, lines: dict[int, list[str]]) -> ClassList:
    for number, cells in lines.items():
        row = dict(zip(listed.header, cells + [""] * len(listed.header), strict=False))
        if "LastName" in row:
            row["Student"] = ", ".join(filter(None, [row["LastName"], row.get("FirstName")]))
        given = row[NEEDED[listed.platform][0]]
        if POINTS.casefold() in row.get("Student", "").casefold():
            listed.points = row
        elif id_ := id_in(given):
            listed.rows[id_] = row | {"ID": id_, "Identifier": f"Participant {id_}"}
            listed.points["Grade"] = row.get("Maximum grade", "")
        elif given or row.get("Section") or row.get("Full name"):
            raise NimkitError(
                f"Line {number} of {path} has “{given}” where the student's id belongs: export it "
                "again, and do not save it from a spreadsheet."
            )
    if not listed.rows:
        raise NimkitError(f"{path} lists no students: export it again, with no filter set.")
    return listed


def id_in(text: str) -> str:
    """
    >>> id_in("71"), id_in("Participant 111"), id_in("1.2E+13")
    ('71', '111', '')
    """
    found = re.fullmatch(r"(?:participant\s*)?0*([0-9]+)(?:[.,]0)?", text.strip(), re.I)
    return found[1] if found else ""
