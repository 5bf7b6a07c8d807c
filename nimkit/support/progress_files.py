"""Where views keep their progress: one JSON file for each notebook, in a hidden folder beside it.

A file maps each view's key to its progress.
"""

import json
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from nimkit.support.errors import NimkitError
from nimkit.support.files import write_over

FOLDER = ".nimkit"
_writing = threading.Lock()  # clicks can arrive on a thread, while a cell runs


def read_progress(notebook: Path, key: str) -> Any:
    """A view's progress, or None.

    A notebook that was renamed or copied keeps its cells' ids, and so its views' keys. Until it
    has progress of its own for a view, it gets the latest that the folder holds.
    """
    own = _file_of(notebook)
    with suppress(OSError):
        files = own.parent.glob("*.json")
        for file in sorted(files, key=lambda each: (each != own, -each.stat().st_mtime)):
            if key in (entries := _read(file)):
                return entries[key]
    return None


def write_progress(notebook: Path, entries: dict[str, Any], *, replace: bool = True) -> bool:
    """Add `entries` to a notebook's file, and say whether it could be written."""
    file = _file_of(notebook)
    try:
        with _writing:
            merged = _read(file) | entries if replace else entries | _read(file)
            write_over(file, json.dumps(merged).encode())
    except (OSError, NimkitError):
        return False
    return True


def _file_of(notebook: Path) -> Path:
    return notebook.parent / FOLDER / f"{notebook.name}.json"


def _read(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):  # a damaged file has nothing to offer
        return {}
