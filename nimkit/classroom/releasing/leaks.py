"""The last look at whatever goes to students, for anything that seems meant for the instructor.

It takes nothing out, since it cannot tell where such a part ends. It only stops.
"""

import re
import sys
from base64 import b64decode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from nimkit.classroom.notebooks.cells import Cell, marks_of, opening_of, read_notebook, tags
from nimkit.classroom.notebooks.headings import FOR_THE_INSTRUCTOR, headings
from nimkit.core.errors import NimkitError
from nimkit.core.support.prose import shorten
from nimkit.referee.files.disk import text_of, visible_files

GAP = r"(?:[^\S\n]|[_:-])"
EDGE = "(?:BEGIN|BEGINS|START|STARTS|END|ENDS)"
HIDDEN = rf"(?:SOL[UNT][A-Z]*|HIDDEN{GAP}*TESTS?|MARK{GAP}*SCHEME)"
MARKER = (
    rf"(?<![A-Z])(?:{EDGE}{GAP}*(?:OF{GAP}+)?(?:{HIDDEN}|ANSWERS?(?![A-Z]))"
    rf"|{HIDDEN}{GAP}+{EDGE}(?![A-Z]))"
)
STAFF = "(?:instructor|teacher)(?:s|['’]s|s['’])?"
TITLE = (
    rf"(?:(?:notes? )?for (?:the )?{STAFF}(?: only)?|notes? to (?:the )?{STAFF}"
    rf"|{STAFF}[ -](?:notes?|only)|answer key|model answers?|mark(?:ing)? scheme"
    r"|teaching notes?|not for (?:the )?students|do not (?:hand|give) out)"
)
# A sentence may well say "at the end, solutions..." or "wait for the teacher". So the words count
# only in capitals, or where they open a line, a comment or a bracket, or follow a tag or a colon.
OPENING = r"(?:^|[#>:(\[]|<!--)[^\w\n]{0,20}(?:[\d_][\d._) ]{0,10})?"
SIGNS = re.compile(
    rf"(?m){MARKER}|(?i:{OPENING}(?:{MARKER}|{TITLE})(?![^\W_]| +[^\W_])"
    r"|<!--\W*(?:answer|solution)s?:|student_id\W+last_name)"
)
# In an exercise's own cell, these only say where to write.
LABELS = re.compile(r"(?im)#+ *(?:answers|solutions?)(?: *#* *$|:| to )")
NAMES = re.compile(
    r"(?i)answers|answer.?(?:key|sheet)|solution|teacher|instructor|grade(?:s|book)"
    r"|mark(?:ing)?.?scheme|(?<![a-z])(?:marks(?![a-z])|key\.)"
)
OUTSIDE = ' \t"'
MARKER_CURE = (
    "If that is not for students, put it between the lines ### BEGIN SOLUTION and ### END "
    "SOLUTION, or in cells that begin with the heading ## For the instructor; or else reword it."
)


def refuse_leaks(path: Path, numbered: Iterable[tuple[int, Cell]]) -> None:
    """Raise at the first of these cells that may give something away."""
    for number, cell in numbered:
        if found := _leak_in(cell):
            raise NimkitError(
                f"Nothing was written, because cell {number} of {path}, which begins "
                f"{opening_of(cell)}, still has {found}. {MARKER_CURE}"
            )


def refuse_leaks_in_file(path: Path) -> None:
    """The same for a file that goes to students as it is."""
    if path.suffix == ".ipynb":
        refuse_leaks(path, enumerate(read_notebook(path.read_bytes()).cells, 1))
    elif found := _sign_in(text_of(path.read_bytes())):
        raise NimkitError(
            f"{path} has {found}, and only a notebook can have such a part removed: take the "
            "part out, or leave the file out."
        )


def refuse_by_name(path: Path, name: Path) -> None:
    """Raise if the `name` that a file would have says that it is not for students."""
    if found := NAMES.search(str(name)):
        raise NimkitError(
            f"{path} has “{found[0].strip('.')}” in its name, so it may not be for students: "
            "leave it out, or rename it."
        )


def _leak_in(cell: Cell) -> str:
    for tag in sorted(tags(cell)):
        if re.search("(?i)instructor|teacher|solution|remove.cell", tag):
            return f"the tag “{tag}”, where only “instructor” leaves a cell out"
    for heading in headings(cell):
        if FOR_THE_INSTRUCTOR.match(heading.title):
            return f"the heading “{heading.title}”"
    if not marks_of(cell).get("solution") and (label := LABELS.search(cell.source)):
        return f"“{label[0].strip()}” in its text"
    parts = {
        "text": [cell.source],
        "output": _strings(cell.get("outputs")),
        "attachment": map(_decoded, _strings(cell.get("attachments"))),
        "metadata": _strings(cell.metadata),
    }
    for part, texts in parts.items():
        for text in texts:
            if found := _sign_in(text):
                return f"{found} in its {part}"
    return ""


def _sign_in(text: str) -> str:
    found = SIGNS.search(text.replace("\N{NO-BREAK SPACE}", " "))
    return f"“{shorten(found[0].strip(OUTSIDE), 60)}”" if found else ""


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


def _decoded(attachment: str) -> str:
    with suppress(ValueError):
        return b64decode(attachment.replace("\n", ""), validate=True).decode(errors="replace")
    return attachment


if __name__ == "__main__":  # as Binder's image is built
    try:
        for file in visible_files(Path(sys.argv[1])):
            refuse_leaks_in_file(file)
    except NimkitError as error:
        sys.exit(str(error))
