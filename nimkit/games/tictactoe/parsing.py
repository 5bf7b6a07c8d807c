"""Read a tic-tac-toe board as people type it."""

import re
from collections.abc import Iterable
from typing import Any

from nimkit.core.errors import NimkitError, brief

OTHER = {"X": "O", "O": "X"}
SPELLINGS = str.maketrans("xo0-_·×", "XOO...X")


def read_board(typed: Any, cells: int, columns: int) -> str:
    """The board as one string of X, O and dots.

    >>> read_board("x|0|- / _ x _ / ..o", 9, 3)
    'XO..X...O'
    """
    if type(typed) is str and len(typed) == cells and not typed.strip("XO."):
        return typed
    if isinstance(typed, str):
        rows = [_read_row(row, columns) for row in _split_rows(typed, columns)]
    elif isinstance(typed, Iterable):
        rows = [_read_item(item, columns) for item in typed]
    else:
        raise NimkitError(f'{brief(typed)} is not a board: write one like "X.O/.X./...".')
    board = "".join(rows).translate(SPELLINGS)
    if strange := re.search("[^XO.]", board):
        raise NimkitError(
            f"The board holds {strange[0]!r}: use X and O for marks, and . for an empty cell."
        )
    if len(board) != cells:
        raise NimkitError(
            f"The board has {len(board)} cells but this game needs {cells}: "
            "write every cell, with . for an empty one."
        )
    if any(len(row) % columns for row in rows) and any(len(row) > 1 for row in rows):
        raise NimkitError(
            f"The rows of the board differ in length: write {columns} cells in each, "
            "with . for an empty one."
        )
    return board


def _split_rows(typed: str, columns: int) -> list[str]:
    rows = re.split(r"[/\r\n;]", typed)
    if len(rows) == 1 and "|" not in typed:
        return typed.replace(",", " ").split()
    # Where bars part the cells, a line such as -+-+- or ----- only parts the rows.
    ruled = re.compile(rf"[-+\s]*\+[-+\s]*|\s*-{{{columns + 1},}}\s*")
    return [row for row in rows if not ("|" in typed and ruled.fullmatch(row))]


def _read_row(row: str, columns: int) -> str:
    if "|" not in row:
        return re.sub(r"[\s,]", "", row)
    pieces = ["".join(piece.split()) for piece in row.split("|")]
    if len(pieces) % columns and not pieces[0] and not pieces[-1]:
        pieces = pieces[1:-1]  # bars round the outside
    return "".join(piece or "." for piece in pieces)


def _read_item(item: Any, columns: int) -> str:
    """One entry of a list: a cell, a row, or a layer of rows."""
    if isinstance(item, Iterable) and not isinstance(item, str):
        return "".join(_read_item(inner, columns) for inner in item)
    if item is None or item in ("", " "):
        return "."
    text = str(item)
    spaces_are_cells = len(text) == columns and not re.search(r"[-._|]", text)
    return text.replace(" ", ".") if spaces_are_cells else _read_row(text, columns)


def read_mark(typed: Any, what: str) -> str:
    """X or O, however it was typed."""
    mark = str(typed).strip().upper().replace("0", "O")
    if mark not in OTHER:
        raise NimkitError(f'{what} must be "X" or "O", not {brief(typed)}.')
    return mark
