"""Worksheets to print, in black and white, with the answer key in a file of its own."""

from io import BytesIO
from pathlib import Path
from random import Random

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from nimkit.classroom.worksheets import problems
from nimkit.plots.canvas import MARGIN, PIXELS_PER_INCH, draw
from nimkit.support.errors import NimkitError, TooBig, brief, whole_number
from nimkit.support.progress import Progress
from nimkit.support.prose import listing
from nimkit.support.scene import LIGHT, Line, Scene, Text, wrap

KINDS = {
    "sticks": ("Winning and losing piles", problems.sticks),
    "forks": ("Forks", problems.fork_boards),
    "minimax": ("Minimax", problems.minimax_trees),
    "alphabeta": ("Alpha-beta", problems.alphabeta_trees),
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
    for typed, choices in ((kind, KINDS), (paper, PAPER)):
        if typed not in choices:
            raise NimkitError(f"There is no {brief(typed)}: choose {listing(choices)}.")
    if (copies := whole_number(copies, "copies", least=1)) > MOST_COPIES:
        raise TooBig(
            f"That is too many copies: ask for {MOST_COPIES} at most, then change the seed."
        )
    if out.is_dir():
        out /= f"{kind}.pdf"
    if out.suffix.lower() != ".pdf":  # so no notebook or other work can be written over
        out = out.with_name(f"{out.name}.pdf")
    out.parent.mkdir(parents=True, exist_ok=True)
    key, sheets = out.with_name(f"{out.stem}-key.pdf"), different_sheets(kind, seed, copies)
    # Both are made before either is written, so an interruption never leaves a mismatched pair.
    files = [_pdf(kind, sheets, seed, paper, answered) for answered in (False, True)]
    for path, content in zip((out, key), files, strict=True):
        path.write_bytes(content)
    return out, key


def different_sheets(kind: str, seed: int, copies: int) -> list[list[problems.Problem]]:
    """The problems on each copy. No two copies are alike."""
    random = Random(f"{kind} {seed}")
    sheets: dict[object, list[problems.Problem]] = {}
    while len(sheets) < copies:
        sheet = KINDS[kind][1](random)
        sheets[tuple((each.question, *each.blank.shapes) for each in sheet)] = sheet
    return list(sheets.values())


def _pdf(
    kind: str, sheets: list[list[problems.Problem]], seed: int, paper: str, answered: bool
) -> bytes:
    saved, title = BytesIO(), KINDS[kind][0] + (": answer key" if answered else "")
    with (
        rc_context({"pdf.fonttype": 42}),
        Progress(title, len(sheets)) as progress,
        PdfPages(saved, metadata={"Title": title, "CreationDate": None}) as pdf,
    ):
        for number, sheet in enumerate(sheets, 1):
            figure = Figure(figsize=PAPER[paper])
            page = _page(title, f"Copy {number} · seed {seed}", sheet, paper, answered)
            draw(page, figure.add_axes((0, 0, 1, 1)), INKS)
            pdf.savefig(figure)
            progress.update(number)
    return saved.getvalue()


def _page(
    title: str, label: str, sheet: list[problems.Problem], paper: str, answered: bool
) -> Scene:
    width, height = (inches * PIXELS_PER_INCH - 2 * MARGIN for inches in PAPER[paper])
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
