"""Read a student's program: its language, and the comment block that it opens with."""

import re
from dataclasses import dataclass
from pathlib import Path

from nimkit.games.errors import NimkitError
from nimkit.referee.decoding import decode

LARGEST = 1_000_000  # bytes
LABELS = {
    "name": r"(?:student |full |my |your )?name|authors?|student(?=:)|programmer|(?:\w+ )?by",
    "course": r"(?:course|class|module|subject)(?: name| number| code)?",
    "date": r"(?:due )?date(?: \w+)?|created|written|due",
    "assignment number": r"(?:assignment|homework|hw|lab|project|exercise)(?: number| no| ?#)?",
    "synopsis": r"synopsis|description|summary|purpose|about|overview",
}
MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?,? "
# How to know each item when it has no label. Each is looked for in what the earlier ones leave.
LOOKS = {
    "assignment number": r"(?i)\b(assignment|homework|hw|lab|project|exercise)\D{0,9}\d+",
    "date": rf"(?i)\d+[-/.]\d+[-/.]\d+|(\d\w* )?{MONTH}\d\w*(,? \d+)?",
    "course": r"\b[A-Z][A-Za-z]+[ -]?\d{2,5}\w?|\b(Intro\w*|Programming|Comput(ing|er Sci))\b.*",
    "synopsis": r"(\w\S*\s+){4}\w.*|.*(?i:\bplays?\b).*",
    "name": r"^(?!.*(?i:stick|game))[^\W\d_a-z][^\s\d:]*(,? [^\s\d:]+){0,3}$",
}
# The ways to write a comment: a # line, a docstring, and bash's : '...' and : <<END.
COMMENT = re.compile(
    r"""\s*(?:\#(?P<line>[^\n]*)
        | [ru]?(?P<quotes>"{3}|'{3})(?P<docstring>.*?)(?P=quotes)
        | :\s+'(?P<quoted>[^']*)'
        | :?[ ]*<<-?[ ]*["']?(?P<end>\w+)["']?\n(?P<block>.*?)\n(?P=end)\b)""",
    re.S | re.X,
)


@dataclass(frozen=True)
class Source:
    """A program, with the line endings and the encoding of its file left behind."""

    path: Path
    text: str

    @property
    def language(self) -> str:
        """Either "python" or "bash". The first line has the say, and then the suffix."""
        shebang = re.match(r"\s*#!.*?\b(python|bash\b|sh\b)", self.text)
        clue = shebang[1] if shebang else self.path.suffix.lower()[1:]
        if clue not in ("python", "py", "bash", "sh"):
            raise NimkitError(
                f"Cannot tell whether {self.path.name} is Python or bash: save the program "
                "in a file whose name ends in .py or .sh."
            )
        return "bash" if clue.endswith("sh") else "python"

    @property
    def code(self) -> list[str]:
        """The lines after the opening block that are neither blank nor comments."""
        lines = (line.strip() for line in self._split()[1].splitlines())
        return [line for line in lines if line and not line.startswith("#")]

    @property
    def attempted(self) -> bool:
        """Is there any code but a placeholder?"""
        placeholder = r"(pass|\.\.\.|raise NotImplementedError.*)\s*(#.*)?"
        return not all(re.fullmatch(placeholder, line) for line in self.code)

    def missing_from_opening(self) -> list[str]:
        """Which of the five items the opening comment block does not give."""
        labelled, loose = _labelled(self._split()[0])
        given = {item for item, value in labelled.items() if _is_filled_in(value)}
        for line in loose:
            for item, look in LOOKS.items():
                rest = re.sub(look, "", line.strip(" ,;-"), count=1)
                if rest != line.strip(" ,;-"):
                    given.add(item)
                    line = rest
        given -= {item for item, value in labelled.items() if not _is_filled_in(value)}
        return [item for item in LABELS if item not in given]

    def _split(self) -> tuple[str, str]:
        """The text of the opening comments, and the rest of the program."""
        comments, at = [], 0
        while found := COMMENT.match(self.text, at):
            comment = found["line"] or found["docstring"] or found["quoted"] or found["block"] or ""
            if not re.match(r"!|\W*(en)?coding[:=]", comment):
                comments.append(comment)
            at = found.end()
        return "\n".join(comments), self.text[at:]


def read_source(path: Path) -> Source:
    """The program in a file, or a sentence on why there is none."""
    try:
        if not path.is_file():
            fault = "is a folder" if path.is_dir() else "does not exist"
            raise NimkitError(f"{path} {fault}: save your program, and give the name of its file.")
        if path.stat().st_size > LARGEST:
            raise NimkitError(f"{path} is too large for a stick program: give the .py or .sh file.")
        return Source(path, re.sub(r"\r+\n?", "\n", decode(path.read_bytes())))
    except OSError as error:
        raise NimkitError(f"Cannot read {path} ({error.strerror}): check the file.") from None


def _labelled(opening: str) -> tuple[dict[str, str], list[str]]:
    """What follows each label, such as "Date:", and the lines that have no label."""
    labelled: dict[str, str] = {}
    loose, waiting = [], ""
    any_label = "|".join(LABELS.values())
    for piece in re.split(rf"\n| \| |(?:[,;] |\t|  )(?=(?:{any_label}) *:)", opening, flags=re.I):
        line = " ".join(piece.split()).strip("#*=-|_@ ")
        for item, label in LABELS.items():
            # Without a colon, "Written by ..." or "Class ..." needs a capital or a digit next.
            after = r"(?: ?[:=–-]| ?$| (?=(?-i:[^\W_a-z])))"
            if found := re.match(rf"(?:{label}){after}(.*)", line, re.I):
                labelled[item] = labelled.get(item) or found[1].strip()
                waiting = "" if labelled[item] else item
                if item != "synopsis" and ":" not in line:
                    loose.append(found[1])  # as in "Homework 1, CS 101"
                break
        else:
            if line and waiting:
                labelled[waiting], waiting = line, ""  # the value stands under its label
            elif line:
                loose.append(line)
    return labelled, loose


def _is_filled_in(value: str) -> bool:
    placeholder = r"\W*|_+|<[^@]*>|\W*(todo|(\w+ )?your (name|code|program)( \w+){0,2})\W*"
    return not re.fullmatch(placeholder, value, re.I)
