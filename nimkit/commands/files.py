"""Find the lessons, and write files in a way that never loses anyone's work."""

import os
from pathlib import Path

from nimkit.commands.console import reason
from nimkit.games.errors import NimkitError

PACKAGE = Path(__file__).resolve().parents[1]
INSTRUCTORS = "instructors"
CLUTTER = ("__pycache__", "__MACOSX")


def lessons_folder() -> Path:
    """The checkout's notebooks when running from source, and otherwise the wheel's copy."""
    checkout = PACKAGE.parent
    if (checkout / "pyproject.toml").is_file() and (checkout / "notebooks").is_dir():
        return checkout / "notebooks"
    return PACKAGE / "lessons"


def read_path(typed: str) -> Path:
    """A path in which `~` is the home folder, even where the shell leaves it alone."""
    path = Path(typed)
    return path.expanduser() if path.parts[:1] == ("~",) else path


def visible_files(folder: Path) -> list[Path]:
    """Every file in and below `folder`, but for hidden ones, checkpoints and caches.

    A folder that is locked, or only a link, is listed as if it were a file, so none goes unseen.
    """
    found: list[Path] = []
    locked: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=locked.append):
        folders[:] = [name for name in folders if name[0] != "." and name not in CLUTTER]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        found += [Path(parent, name) for name in names + links if name[0] != "."]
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
    make_folder(path.parent)
    # The real name appears only once all is written, so an interruption leaves no half file.
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        return _publish(draft, path)
    except OSError as error:
        raise NimkitError(
            f"Cannot write {path} ({reason(error)}): mend that, or choose another folder."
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
