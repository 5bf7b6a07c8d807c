"""The headings of a notebook, and the sections that are for the instructor alone."""

import re
from dataclasses import dataclass
from typing import Any

import mistune

from nimkit.classroom.notebooks.cells import Cell

FOR_THE_INSTRUCTOR = re.compile(r"[\W\d_]*(notes?\s+)?for\s+(the\s+)?(instructor|teacher)", re.I)
_parse = mistune.create_markdown(renderer=None, plugins=["math", "table"])


@dataclass(frozen=True)
class Heading:
    title: str
    level: int
    opens_its_cell: bool


def headings(cell: Cell) -> list[Heading]:
    """The headings in a text cell. A solution's markers look like headings, and are left out."""
    parsed: Any = _parse(cell.source) if cell.cell_type == "markdown" else []
    blocks = [block for block in parsed if _text(block).strip()]
    return [
        Heading(" ".join(_text(block).split()), block["attrs"]["level"], block is blocks[0])
        for block in blocks
        if block["type"] == "heading" and not _text(block).startswith(("BEGIN ", "END "))
    ]


def _text(token: dict[str, Any]) -> str:
    if token["type"] == "inline_html":
        return ""
    return token.get("raw") or "".join(map(_text, token.get("children", ())))


def instructors_sections(cells: list[Cell]) -> list[Heading | None]:
    """For each cell, the heading of the instructor's section that it lies in, if it does.

    Sections begin and end between cells, so only a heading at the top of a cell counts.
    """
    sections, section = [], None
    for cell in cells:
        for heading in headings(cell):
            if heading.opens_its_cell and (not section or heading.level <= section.level):
                section = heading if FOR_THE_INSTRUCTOR.match(heading.title) else None
        sections.append(section)
    return sections
