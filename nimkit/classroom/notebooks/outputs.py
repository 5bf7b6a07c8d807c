"""Read what a check's cell showed: its record for programs, and its words for people."""

import re
from contextlib import suppress

from nimkit.classroom.notebooks.cells import Cell
from nimkit.referee.record import KEY, Record


def shown(cell: Cell) -> str:
    """The plain text of what a cell displayed last, but for the number that nbgrader wants."""
    texts = [each.data.get("text/plain", "") for each in cell.get("outputs", ()) if "data" in each]
    return next((text for text in texts[::-1] if not re.fullmatch(r"[\d.]*", text)), "")


def record_in(cell: Cell) -> Record:
    """The last record in a cell's outputs."""
    for output in cell.get("outputs", ())[::-1]:
        with suppress(LookupError, TypeError):
            return Record(**output["metadata"][KEY])
    return _migrated(shown(cell))


def _migrated(words: str) -> Record:
    """Outputs saved by release 05f7fc4 or before have only these words, which no longer change."""
    verdicts = {"Right.": "right", "Not attempted yet.": "not attempted"}
    verdict = next((verdicts[lead] for lead in verdicts if words.startswith(lead)), "wrong")
    mistake = re.search(r"(?m)^At .* would have .*", words)  # in a report on a game
    rest = re.sub(r"^Not yet\. ?(The goal is the verdict Perfect\.)?", "", words).strip()
    return Record(
        verdict,
        float(verdict == "right"),
        mistake[0] if mistake else rest.partition("\n")[0].partition(" It was given")[0],
        re.findall(r"(?m)^  FAILED: (.*)", words),
        [": ".join(each) for each in re.findall(r"(?m)^  UNSURE: (.*)\n +(.*)", words)],
    )
