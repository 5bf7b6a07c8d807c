"""Where the shipped lessons are, and the Jupyter settings that go with them."""

from pathlib import Path

from nimkit.core.errors import NimkitError
from nimkit.referee.files.disk import visible_files

PACKAGE = Path(__file__).resolve().parents[1]
SETTINGS = PACKAGE / "commands" / "jupyter"
START = "00-start-here.ipynb"
PLAYROOM = "playroom.ipynb"
UNMARKED = (START, PLAYROOM, "project.ipynb")  # they have no exercises, and so no solved version
INSTRUCTORS = "instructors"


def lessons_folder() -> Path:
    """The checkout's notebooks when running from source, and otherwise the wheel's copy."""
    checkout = PACKAGE.parent
    if (checkout / "pyproject.toml").is_file() and (checkout / "notebooks").is_dir():
        return checkout / "notebooks"
    return PACKAGE / "lessons"


def shipped_files(*, instructor: bool) -> dict[Path, Path]:
    """Each notebook, by its name within the lessons' folder, and not what running one has saved."""
    source = lessons_folder()
    if not (source / START).is_file():
        raise NimkitError(f"The lessons are missing from {source}: install nimkit again.")
    notebooks = [path for path in visible_files(source) if path.suffix == ".ipynb"]
    named = {path.relative_to(source): path for path in notebooks}
    return {name: named[name] for name in named if instructor or name.parts[0] != INSTRUCTORS}
