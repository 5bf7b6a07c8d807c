"""Read a student's program: its language, and the comment block that it opens with."""

import re
from dataclasses import dataclass
from pathlib import Path

from nimkit.core.errors import NimkitError
from nimkit.referee.files.disk import source_of

LARGEST = 1_000_000  # bytes
# The ways to write a comment: a # line, a docstring, and bash's : '...' and : <<END.
COMMENT = re.compile(
    r"""\s*(?:\#(?P<line>[^\n]*)
        | [ru]?(?P<quotes>"{3}|'{3})(?P<docstring>.*?)(?P=quotes)
        | :\s+'(?P<quoted>[^']*)'
        | :?[ ]*<<-?[ ]*["']?(?P<end>\w+)["']?\n(?P<block>.*?)\n(?P=end)\b)""",
    re.S | re.X,
)
OPENING = re.compile(rf"\A(?:{COMMENT.pattern})*", COMMENT.flags)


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
        lines = (line.strip() for line in self.body.splitlines())
        return [line for line in lines if line and not line.startswith("#")]

    @property
    def attempted(self) -> bool:
        """Is there any code but a placeholder?"""
        placeholder = r"(pass|\.\.\.|raise NotImplementedError.*)\s*(#.*)?"
        return not all(re.fullmatch(placeholder, line) for line in self.code)

    @property
    def header(self) -> str:
        """The text of the comments that the program opens with."""
        comments = (
            each["line"] or each["docstring"] or each["quoted"] or each["block"] or ""
            for each in COMMENT.finditer(self.text.removesuffix(self.body))
        )
        return "\n".join(each for each in comments if not re.match(r"!|\W*(en)?coding[:=]", each))

    @property
    def body(self) -> str:
        return OPENING.sub("", self.text)


def read_source(path: Path) -> Source:
    """The program in a file, or a sentence on why there is none."""
    try:
        if not path.is_file():
            fault = "is a folder" if path.is_dir() else "does not exist"
            raise NimkitError(f"{path} {fault}: save your program, and give the name of its file.")
        if path.stat().st_size > LARGEST:
            raise NimkitError(f"{path} is too large for a stick program: give the .py or .sh file.")
        return Source(path, source_of(path.read_bytes()))
    except OSError as error:
        raise NimkitError(f"Cannot read {path} ({error.strerror}): check the file.") from None
