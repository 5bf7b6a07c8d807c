"""Read people's files, and write files in a way that never loses anyone's work."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tokenize import detect_encoding

from nimkit.core.errors import NimkitError


def text_of(content: bytes, declared: str = "utf-8") -> str:
    """The text of a file, however an editor saved it, with plain line endings."""
    from bs4 import UnicodeDammit

    likeliest = [declared, "cp1252", "latin-1"]
    text = content and UnicodeDammit(content, user_encodings=likeliest).unicode_markup
    return re.sub(r"\r+\n?", "\n", text or "")


def source_of(content: bytes) -> str:
    """The text of a program, which may declare its encoding as Python allows."""
    with suppress(SyntaxError):
        return text_of(content, detect_encoding(BytesIO(content).readline)[0])
    return text_of(content)


def reason(error: OSError) -> str:
    """What the system had against it, such as "permission denied"."""
    return (error.strerror or str(error)).lower()


def is_clutter(name: str) -> bool:
    """Is this a hidden file or folder, a checkpoint or a cache?"""
    return name.startswith(".") or name in ("__pycache__", "__MACOSX")


def read_path(typed: str) -> Path:
    """A path in which `~` is the home folder, even where the shell leaves it alone."""
    path = Path(typed)
    return path.expanduser() if path.parts[:1] == ("~",) else path


def visible_files(folder: Path) -> list[Path]:
    """Every file in and below `folder`, but for clutter.

    A folder that is locked, or only a link, is listed as if it were a file, so none goes unseen.
    """
    found: list[Path] = []
    locked: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=locked.append):
        folders[:] = [name for name in folders if not is_clutter(name)]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        found += [Path(parent, name) for name in names + links if not is_clutter(name)]
    return sorted(found + [Path(error.filename) for error in locked])


def make_folder(folder: Path) -> None:
    """Make sure that `folder` is there and can be written to."""
    if folder.is_file():
        raise NimkitError(f"{folder} is a file, not a folder: choose another name.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except UnicodeError:
        raise NimkitError(
            f"This system's file names cannot spell {folder}: set PYTHONUTF8=1 and try again."
        ) from None
    except OSError as error:
        raise NimkitError(
            f"Cannot make the folder {folder} ({reason(error)}): choose another place."
        ) from None
    if not os.access(folder, os.W_OK):
        raise NimkitError(f"You may not write in {folder}: choose a folder of your own.")


def write_new(path: Path, content: bytes) -> bool:
    """Write a file whole or not at all. If one is there already, keep it and return False."""
    if os.path.lexists(path):
        return False
    return _write(path, content, _publish)


def write_over(path: Path, content: bytes) -> None:
    """Write a file of our own making, whole or not at all."""
    if not path.is_file() or path.read_bytes() != content:
        _write(path, content, lambda draft, path: bool(draft.replace(path)))


def _write(path: Path, content: bytes, publish: Callable[[Path, Path], bool]) -> bool:
    make_folder(path.parent)
    # The real name appears only once all is written, so an interruption leaves no half file.
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        return publish(draft, path)
    except OSError as error:
        raise NimkitError(
            f"Cannot write {path} ({reason(error)}): close it, or choose another folder."
        ) from None
    finally:
        draft.unlink(missing_ok=True)


def _publish(draft: Path, path: Path) -> bool:
    try:
        os.link(draft, path)  # unlike renaming, this refuses to replace a file
    except OSError:
        if os.path.lexists(path):
            return False
        draft.rename(path)  # memory sticks and some network drives have no links
    return True
