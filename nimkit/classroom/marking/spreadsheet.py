"""Read and write CSV files that pass through a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from nimkit.referee.files.disk import text_of


def number_in(text: str) -> float | None:
    """The number that was typed, if it is one.

    >>> number_in("7,5"), number_in(".5"), number_in("absent")
    (7.5, 0.5, None)
    """
    text = unicodedata.normalize("NFKC", text).replace(",", ".").replace("−", "-")
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?", text) else None


def read_table(
    content: bytes, columns: Sequence[str], needed: Sequence[str]
) -> tuple[list[str], dict[int, list[str]]]:
    """The headers, and each line below them by its number. Whatever is above them is a title.

    A header that is one of `columns` is spelt as it is there, whatever its case and spaces.
    """
    spellings = {_letters(each): each for each in columns}

    def as_headers(cells: list[str]) -> list[str]:
        return [spellings.get(_letters(cell), cell.strip()) for cell in cells]

    lines = text_of(content).split("\n")
    for at, delimiter in product(range(len(lines)), ",;\t|"):
        first = csv.reader([lines[at]], delimiter=delimiter, skipinitialspace=True)
        if set(needed) <= set(header := as_headers(next(first, []))):
            rest, rows = io.StringIO("\n".join(lines[at + 1 :])), {}
            reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
            for cells in reader:
                cells = [cell.strip().removeprefix("'") for cell in cells]
                if any(cells) and not set(needed) <= set(as_headers(cells)):
                    rows[at + 1 + reader.line_num] = cells
            return header, rows
    return [], {}


def _letters(header: str) -> str:
    return re.sub(r"[\W_]", "", header).casefold()


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> bytes:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_as_text(row.get(column)) for column in columns] for row in rows)
    return text.getvalue().encode(errors="replace")


def _as_text(value: Any) -> Any:
    """A spreadsheet would take text that begins with one of these signs for a formula."""
    is_text = isinstance(value, str) and number_in(value) is None
    return f"'{value}" if is_text and re.match(r"(?s)\s*[-=+@].", value) else value
