"""Where the shipped lessons are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
INSTRUCTORS = "instructors"


def lessons_folder() -> Path:
    """The checkout's notebooks when running from source, and otherwise the wheel's copy."""
    checkout = PACKAGE.parent
    if (checkout / "pyproject.toml").is_file() and (checkout / "notebooks").is_dir():
        return checkout / "notebooks"
    return PACKAGE / "lessons"
