"""The rule that a program opens with a comment block."""

import re

from nimkit.classroom.homework.requirements import Unsure
from nimkit.classroom.homework.source import Source
from nimkit.core.support.prose import listing, shorten

LABELS = ("Name", "Course", "Date", "Assignment", "Synopsis")
LABEL = re.compile(rf"\b({'|'.join(LABELS)})(?: number)? *(?::|#?(?=\d))", re.I)
PLACEHOLDER = r"\W*|_+|<[^@]*>|\W*(todo|(\w+ )?your \w+( here)?)\W*"


def header_problem(source: Source) -> str:
    """What the block lacks, if anything. Raises `Unsure` if it has other words than the labels."""
    filled, loose = read_header(source.header)
    if blank := [f"{label}:" for label in filled if not filled[label]]:
        return f"Fill in {listing(blank, 'and')} at the top of the file."
    if not (missing := [f"{label}:" for label in LABELS if label not in filled]):
        return ""
    if not filled and re.search(r"(?im)^\W*(name|synopsis) *:", source.body):
        number = source.text[: -len(source.body.lstrip())].count("\n") + 1
        code = shorten(source.code[0], 60)
        return f"Line {number}, `{code}`, is above the comment block: move it below."
    if len(" ".join(loose).split()) < len(missing):
        return f"Add {listing(missing, 'and')} to the comments at the top of the file."
    items = listing([label[:-1].lower() for label in missing], "and")
    raise Unsure(loose, f"does that give the {items}", " ".join(f"# {each} …" for each in missing))


def read_header(comments: str) -> tuple[dict[str, bool], list[str]]:
    """Each plain label that is there, with whether it is filled in; and the words under none.

    >>> read_header("PA1\\nName: A, CS 101\\nDate:")
    ({'Name': True, 'Date': False}, ['PA1', 'CS 101'])
    """
    loose, *pieces = LABEL.split(comments)
    filled: dict[str, bool] = {}
    for label, text in zip(pieces[::2], pieces[1::2], strict=True):
        value, _, rest = text.strip(" #*=-\n").partition("\n")
        label = label.capitalize()
        filled[label] = filled.get(label) or not re.fullmatch(PLACEHOLDER, value, re.I)
        others = re.split(r"[,;|\t]| - ", value)[1:] if label in LABELS[:2] else []
        loose = "\n".join([loose, *others, rest])
    return filled, [line.strip(" #*=-") for line in loose.splitlines() if re.search(r"\w", line)]
