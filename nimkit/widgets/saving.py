"""Save a view's progress, and find it again when its cell is next run.

Each notebook has one JSON file, in a hidden folder beside it, which maps each view's key to its
progress.
"""

import json
import os
import re
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from nimkit.core.errors import NimkitError
from nimkit.referee.files.disk import write_over

_latest: dict[str, Any] = {}  # for where no file can be written


def save(key: str, progress: Any) -> None:
    _latest[key] = as_saved(progress)
    if notebook := _notebook():
        write_progress(notebook, {key: _latest[key]})


def load(key: str) -> Any:
    """What was last saved under `key`, or None."""
    if key in _latest:
        return _latest[key]
    notebook = _notebook()
    return notebook and read_progress(notebook, key)


def as_saved(progress: Any) -> Any:
    """Progress as it comes back from JSON, with lists for tuples and ints for NumPy's."""
    return json.loads(json.dumps(progress, default=int))


def _notebook() -> Path | None:
    """The notebook that this kernel runs. Voilà's visitors share one, so they get no file."""
    path = os.environ.get("JPY_SESSION_NAME")
    return Path(path) if path and "VOILA_PREHEAT" not in os.environ else None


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
            entries = _read(file)
            for saved in key, *entries:
                if saved in entries and _any_strong_player(saved) == _any_strong_player(key):
                    return entries[saved]
    return None


def _any_strong_player(key: str) -> str:
    """Up to format 3, a board's key named `perfect` or `expert` by the size of its game."""
    return re.sub(r", nk\.(perfect|expert)(?=,)|\b(perfect|expert)\b(?=\)| plays)", "", key)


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
