"""A submission's owner is a key, and keys are compared exactly.

With a platform, the key is all that the file's name says of the student. The name typed in the
notebook is the key only where there is no platform.
"""

import re
import unicodedata
from functools import cache
from pathlib import PurePosixPath

from nimkit.classroom.notebooks.cells import Notebook, typed_for
from nimkit.referee.files.platforms import Owner, owner_of

LONGEST_ID = 60  # characters, each of up to 4 bytes; a folder's name may have 255 bytes
WINDOWS_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"  # no folder there may have such a name
NO_NAME = r"|none|(type-)?your-(full-)?name(-here)?"
Key = tuple[str, ...]


def key_of(owner: Owner | None, typed: str) -> Key:
    """
    >>> key_of(None, " Pupil  O’B") == key_of(None, "pupil o'b") != key_of(None, "Púpil O'B")
    True
    """
    if owner:
        return owner.key
    return tuple(unicodedata.normalize("NFKC", typed).casefold().replace("’", "'").split())


@cache
def owner_named_in(file: str) -> Owner | None:
    return owner_of(PurePosixPath(file))


def typed_name(notebook: Notebook) -> str:
    """What `student_name` is set to, unless that is blank, or code such as input()."""
    for name in (each for cell in notebook.cells for each in typed_for("student_name", cell)):
        if not re.match(r"[\w.]+\(", name) and not re.fullmatch(NO_NAME, as_id(name)):
            return " ".join(name.strip("\"'“”‘’ ").split())[:100]
    return ""


def differ(typed: str, other: str) -> bool:
    """Are these two names unlike enough to point out? No row is ever chosen by it."""
    return bool(typed and other) and as_id(typed) != as_id(other)


def as_id(name: str) -> str:
    """A folder name that is safe on every system.

    >>> as_id("  Stúdent   A. "), as_id("学生 甲"), as_id("../Aux")
    ('student-a', '学生-甲', 'aux_')
    """
    letters = unicodedata.normalize("NFKD", re.sub("['’`´]", "", name).casefold())
    letters = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", letters)  # accents on Latin letters
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    safe = unicodedata.normalize("NFC", "-".join("".join(kept).split()))[:LONGEST_ID]
    return safe + "_" if re.fullmatch(WINDOWS_DEVICES, safe) else safe
