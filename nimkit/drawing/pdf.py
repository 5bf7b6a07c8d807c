"""Scenes as the pages of a PDF."""

import re
from collections.abc import Iterable
from hashlib import sha256
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from nimkit.core.errors import NimkitError, brief
from nimkit.core.support.progress import Progress
from nimkit.drawing.canvas import MARGIN, PIXELS_PER_INCH, draw
from nimkit.drawing.scene import LIGHT, Scene

UNSEALED = b"nimkit " + b"0" * 64


def pdf_path(typed: Any, usual_name: str) -> Path:
    """Where to write. The name always ends in .pdf, so no notebook or other work is replaced."""
    if not isinstance(typed, str | PathLike):
        raise NimkitError(f'{brief(typed)} is no file name: give one such as "{usual_name}".')
    path = Path(typed).expanduser()
    if path.is_dir():
        return path / usual_name
    return path if path.suffix.lower() == ".pdf" else path.with_name(f"{path.name}.pdf")


def pdf_of(
    title: str, pages: Iterable[Scene], total: int, colours: dict[str, str] = LIGHT
) -> bytes:
    """A file of `total` pages, each the size of its scene."""
    saved = BytesIO()
    with (
        rc_context({"pdf.fonttype": 42}),
        Progress(title, total) as progress,
        PdfPages(
            saved, metadata={"Title": title, "CreationDate": None, "Keywords": UNSEALED.decode()}
        ) as pdf,
    ):
        for number, page in enumerate(pages, 1):
            width, height = (
                (side + 2 * MARGIN) / PIXELS_PER_INCH for side in (page.width, page.height)
            )
            figure = Figure(figsize=(width, height))
            draw(page, figure.add_axes((0, 0, 1, 1)), colours)
            pdf.savefig(figure)
            progress.update(number)
    return _sealed(saved.getvalue())


def _sealed(content: bytes) -> bytes:
    """The file with its own hash in its keywords, which shows that nobody has changed it since."""
    return content.replace(UNSEALED, b"nimkit " + sha256(content).hexdigest().encode())


def is_ours(content: bytes) -> bool:
    """Is this file just as `pdf_of` made it?"""
    unsealed = re.sub(rb"nimkit [0-9a-f]{64}", UNSEALED, content)
    return unsealed != content and _sealed(unsealed) == content
