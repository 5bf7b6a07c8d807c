"""`python docs/no_computer.py`: write docs/no-computer.pdf, a plan with two worksheets and keys."""

from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill

from matplotlib.figure import Figure
from pypdf import PdfWriter

from nimkit.classroom.worksheets.printing import write_worksheets

INTRODUCTION = (
    "For ages 9 and up. You need 21 matches or counters for each pair. Copy page 2 for everyone, "
    "and page 3 for those who finish early. Pages 4 and 5 are the answers."
)
PLAN = {
    "Beat the class (10 minutes)": (
        "Put out 21 sticks. Take 1, 2 or 3 in turn, and whoever takes the last one wins. Go first "
        "and take 1. After that, take whatever makes their move and yours add up to 4. You will "
        "always win. Do not say how."
    ),
    "Play in pairs (10 minutes)": (
        "Begin with piles of 5, then 6, 7 and 8, and take turns to start. Ask: when did you first "
        "know that you had lost?"
    ),
    "Work backwards (20 minutes)": (
        "Hand out page 2, and label piles 0 to 4 together. A pile is a win if some move leaves "
        "your opponent a loss. It is a loss if every move leaves them a win."
    ),
    "Say why (10 minutes)": (
        "The losses are the multiples of 4. Ask why that must go on for ever. From a multiple of "
        "4, no move reaches the next one down. From any other pile, one move does."
    ),
    "Play again (10 minutes)": (
        "Let a pupil go first at 21, and beat you. Then ask what changes if you may take up to 4: "
        "the losses become the multiples of 5. Page 3 has two harder rules."
    ),
}


def plan_page() -> Figure:
    page = Figure(figsize=(8.27, 11.69))
    page.text(0.08, 0.93, "The stick game: an hour with no computer", size=20, weight="bold")
    page.text(0.08, 0.9, fill(INTRODUCTION, 74), size=12.5, va="top", linespacing=1.5)
    for number, (title, words) in enumerate(PLAN.items()):
        top = 0.79 - 0.135 * number
        page.text(0.08, top, f"{number + 1}. {title}", size=14, weight="bold")
        page.text(0.08, top - 0.015, fill(words, 74), size=12.5, va="top", linespacing=1.5)
    return page


with TemporaryDirectory() as folder:
    plan_page().savefig(plan := Path(folder, "plan.pdf"))
    sheets, keys = zip(
        *(write_worksheets(kind, Path(folder, f"{kind}.pdf")) for kind in ("playroom", "sticks")),
        strict=True,
    )
    whole = PdfWriter()
    for part in (plan, *sheets, *keys):
        whole.append(part)
    whole.write(Path(__file__).with_name("no-computer.pdf"))
