"""Worksheets to print, in black and white, with the answer key in a file of its own."""

from pathlib import Path
from random import Random

from nimkit.classroom.worksheets import problems
from nimkit.core.errors import NimkitError, TooBig, brief, whole_number
from nimkit.core.support.prose import listing
from nimkit.drawing.canvas import MARGIN, PIXELS_PER_INCH
from nimkit.drawing.pdf import pdf_of, pdf_path
from nimkit.drawing.scene import LIGHT, Line, Scene, Text, wrap
from nimkit.referee.files.pdfs import write_pdfs

KINDS = {
    "sticks": ("Winning and losing piles", problems.sticks),
    "playroom": ("The stick game", problems.playroom),
    "forks": ("Forks", problems.fork_boards),
    "minimax": ("Minimax", problems.minimax_trees),
    "alphabeta": ("Alpha-beta", problems.alphabeta_trees),
    "expectimax": ("Expectimax", problems.expectimax_trees),
}
PAPER = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11)}  # inches
MOST_COPIES = 200
BORDER = 46
BLANKS = ("paper", "band", "fresh", "win-tint", "draw-tint", "loss-tint")
INKS = dict.fromkeys(LIGHT, "black") | dict.fromkeys(BLANKS, "white")
INKS |= {"faint": "#555555", "veil": "#ffffff90"}


def write_worksheets(
    kind: str, out: Path, *, seed: int = 1, copies: int = 1, paper: str = "a4"
) -> tuple[Path, Path]:
    """Write `copies` different pages to `out`, and their answers beside it. Gives both paths."""
    if kind not in KINDS:
        raise NimkitError(f"There is no {brief(kind)}: choose {listing(KINDS)}.")
    if (copies := whole_number(copies, "copies", least=1)) > MOST_COPIES:
        raise TooBig(
            f"That is too many copies: ask for {MOST_COPIES} at most, then change the seed."
        )
    numbered = enumerate(different_sheets(kind, seed, copies), 1)
    sheets = {f"Copy {number} · seed {seed}": sheet for number, sheet in numbered}
    return write_with_key(KINDS[kind][0], sheets, pdf_path(out, f"{kind}.pdf"), paper)


def write_with_key(
    title: str, sheets: dict[str, list[problems.Problem]], out: Path, paper: str
) -> tuple[Path, Path]:
    """Write a page for each sheet, under its label, and the same with answers. Gives both paths."""
    if (size := PAPER.get(str(paper).strip().lower())) is None:
        raise NimkitError(f"There is no {brief(paper)}: choose {listing(PAPER)}.")
    key, files = out.with_name(f"{out.stem}-key.pdf"), []
    # Both are made before either is written, so an interruption never leaves a mismatched pair.
    for heading, answered in (title, False), (f"{title}: answer key", True):
        pages = (_page(heading, label, sheet, size, answered) for label, sheet in sheets.items())
        files.append(pdf_of(heading, pages, len(sheets), INKS))
    write_pdfs(dict(zip((out, key), files, strict=True)))
    return out, key


def different_sheets(kind: str, seed: int, copies: int) -> list[list[problems.Problem]]:
    """The problems on each copy. No two copies are alike."""
    random = Random(f"{kind} {seed}")
    sheets: dict[object, list[problems.Problem]] = {}
    while len(sheets) < copies:
        sheet = KINDS[kind][1](random)
        sheets[tuple((each.question, *each.blank.shapes) for each in sheet)] = sheet
    return list(sheets.values())


def _page(
    title: str, label: str, sheet: list[problems.Problem], size: tuple[float, float], answered: bool
) -> Scene:
    width, height = (inches * PIXELS_PER_INCH - 2 * MARGIN for inches in size)
    page = Scene(width, height)
    left, right, y = BORDER, page.width - BORDER, BORDER + 84.0
    page.add(Text(left, BORDER + 10, title, 22, bold=True, anchor="start"))
    page.add(Text(right, BORDER + 10, label, 13, anchor="end"))
    if not answered:
        page.add(Text(left, BORDER + 52, "Name", 15, anchor="start"))
    page.add(Line(left, BORDER + 64, right, BORDER + 64))
    questions = [wrap(each.question, right - left - 26, 15) for each in sheet]
    pictures = [each.solved if answered else each.blank for each in sheet]
    room = page.height - BORDER - y - sum(21 * len(lines) + 20 for lines in questions)
    scales = [min(1.15, (right - left) / picture.width) for picture in pictures]
    natural = sum(picture.height * scale for picture, scale in zip(pictures, scales, strict=True))
    squeeze, spare = min(1, room / natural), max(0, room - natural) / len(sheet)
    for number, (lines, picture, scale) in enumerate(
        zip(questions, pictures, scales, strict=True), 1
    ):
        page.add(Text(left, y + 8, f"{number}.", 15, bold=True, anchor="start"))
        for line in lines:
            page.add(Text(left + 26, y + 8, line, 15, anchor="start"))
            y += 21
        scale *= squeeze
        page.place(picture, (page.width - picture.width * scale) / 2, y + 6, scale)
        y += picture.height * scale + 20 + spare
    return page
