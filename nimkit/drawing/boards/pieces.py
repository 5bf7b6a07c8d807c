"""What stands on one cell of a board. Each is drawn round (x, y), in a cell `side` wide."""

import unicodedata

from nimkit.core.solver.outcomes import Outcome
from nimkit.drawing.boards.base import verdict
from nimkit.drawing.scene import Box, Line, Shape, Text, circle, text_width

ROOM_FOR_A_WORD, SMALLEST = 48, 13  # pixels: the side of a cell, and the size of a hint
COLOURS = {"RED": "tip", "ORANGE": "o", "GREEN": "win", "BLUE": "x", "PURPLE": "focus"}
COLOURS |= {name.upper(): name for name in ("yellow", "brown", "black", "white")}
COLOURED = "🔴🟠🟡🟢🔵🟣🟤⚫⚪🟥🟧🟨🟩🟦🟪🟫⬛⬜"  # drawn as shapes, since many fonts lack them


def piece_shapes(text: str, x: float, y: float, side: float, discs: bool) -> list[Shape]:
    """Any cell's text. With `discs`, X and O are counters, as suits marks that move."""
    if text in ("X", "O"):
        if not discs:
            return mark_shapes(text, x, y, side)
        letter = Text(x, y, text if side > 16 else "", side * 0.42, "paper", True)
        return [circle(x, y, side * 0.41, text.lower()), letter]
    if text and (shape := text.rstrip("\ufe0f")) in [*COLOURED]:
        name = unicodedata.name(shape).split()
        fill, half = next(COLOURS[word] for word in name if word in COLOURS), side * 0.39
        corner = half if "CIRCLE" in name else side * 0.1
        return [Box(x - half, y - half, 2 * half, 2 * half, fill, "soft", side * 0.02, corner)]
    symbol = len(text) < 3 and not text.isascii() and not text.isalnum()
    size = (
        side * 0.86 if symbol else min(side * 0.56, side * 0.86 / (text_width(text, 1, True) or 1))
    )
    return [Text(x, y, text, size, bold=not symbol)] if text else []


def mark_shapes(mark: str, x: float, y: float, side: float) -> list[Shape]:
    """The X or the O of tic-tac-toe; nothing for an empty cell."""
    reach, thick = side * 0.25, max(1.7, side * 0.095)
    if mark == "X":
        return [Line(x - reach, y - dy, x + reach, y + dy, "x", thick) for dy in (reach, -reach)]
    return [circle(x, y, reach * 1.1, None, "o", thick)] if mark == "O" else []


def hint_shapes(
    outcome: Outcome, x: float, y: float, side: float, free: bool, payoffs: bool, scale: float
) -> list[Shape]:
    """What a move leads to: in the middle of a `free` cell, and else on a tag under its piece."""
    hint = verdict(outcome, payoffs)
    word, colour, roomy = hint.word, hint.colour, side * scale >= ROOM_FOR_A_WORD
    if not roomy and word.isalpha():
        word = word[0].upper()
    small = max(SMALLEST / scale, side * 0.22)
    size = side * (0.42 if roomy else 0.56) if len(word) == 1 and not payoffs else small
    size = min(size, side / text_width(word, 1, True))
    if not free:
        size, y = min(size, small), y + side * 0.36
        width = text_width(word, size, True) + size * 0.4
        corner = x - width / 2, y - size * 0.55
        tag = Box(*corner, width, size * 1.1, hint.tint, colour, 1, size * 0.4)
        return [tag, Text(x, y, word, size, colour, True)]
    soon = f"in {hint.distance}" if hint.distance and roomy else ""
    return [
        Text(x, y, word, size, colour, True),
        Text(x, y + side * 0.28, soon, max(SMALLEST / scale, size * 0.8), colour),
    ]
