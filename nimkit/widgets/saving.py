"""Save a view's progress, and find it again when its cell is next run."""

import json
import os
from pathlib import Path
from typing import Any

from nimkit.support.progress_files import read_progress, write_progress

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
