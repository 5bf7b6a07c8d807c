"""Save a view's progress, and find it again when its cell is next run.

Each run of a view has a JSON file of its own, in a hidden folder beside the notebook. So no run
replaces another, and a notebook that is renamed or copied finds them all.
"""

import json
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from nimkit.core.errors import NimkitError
from nimkit.referee.files.disk import write_over
from nimkit.widgets.digests import digest

FOLDER = ".nimkit"
KEPT = 5  # runs of one view in one notebook, besides the one with most in it


class Run(NamedTuple):
    """What one run of a view has done."""

    name: str
    time: float
    notebook: str
    progress: Any

    @property
    def size(self) -> int:
        """A rough measure of how much is in it."""
        return len(str(self.progress))


_in_memory: dict[str, dict[str, Run]] = {}  # by each view's key, for where no file can be written


def save(key: str, name: str, progress: Any) -> None:
    """Write the run of this name, and no other. With no `progress`, forget it."""
    if progress is None:
        _forget(key, name)
        return
    notebook, is_new = _notebook(), name not in _in_memory.get(key, {})
    run = Run(name, time.time(), notebook.name if notebook else "", as_saved(progress))
    _in_memory.setdefault(key, {})[name] = run
    with suppress(OSError, NimkitError):
        if notebook:
            write_over(_file_of(notebook, key, name), json.dumps(run._asdict()).encode())
    if is_new:
        own = [each for each in _runs(key) if each.notebook == run.notebook]
        fullest = max(own, key=lambda each: each.size)
        for old in own[KEPT:]:
            if old is not fullest:
                _forget(key, old.name)


def load(key: str) -> list[Run]:
    """The runs that differ: this notebook's and then any other's, the latest first."""
    notebook, distinct = _notebook(), dict[str, Run]()
    runs = _runs(key) + (_format_3_runs(notebook, key) if notebook else [])
    for run in sorted(
        runs, key=lambda run: (bool(notebook and run.notebook != notebook.name), -run.time)
    ):
        distinct.setdefault(str(run.progress), run)
    return list(distinct.values())


def _runs(key: str) -> list[Run]:
    """The latest first."""
    runs = {}
    if notebook := _notebook():
        runs = _read(notebook, key)
        above = notebook.parent.parent  # it may have been tidied away from there
        for run in _read(above / notebook.name, key).values():
            if not os.path.lexists(above / run.notebook):
                runs[run.name] = run
    return sorted((runs | _in_memory.get(key, {})).values(), key=lambda run: -run.time)


def _read(notebook: Path, key: str) -> dict[str, Run]:
    runs, every = {}, _file_of(notebook, key, "*")
    with suppress(OSError):
        for file in every.parent.glob(every.name):
            with suppress(OSError, ValueError, TypeError):  # a damaged file has nothing to offer
                run = Run(**json.loads(file.read_bytes()))
                runs[run.name] = run
    return runs


def _forget(key: str, name: str) -> None:
    _in_memory.get(key, {}).pop(name, None)
    with suppress(OSError):
        if notebook := _notebook():
            _file_of(notebook, key, name).unlink()


def _file_of(notebook: Path, key: str, name: str) -> Path:
    return notebook.parent / FOLDER / f"{digest(key)}-{name}.run"


def _notebook() -> Path | None:
    """The notebook that this kernel runs. Voilà's visitors share one, so they get no file."""
    path = Path(os.environ.get("JPY_SESSION_NAME", ""))
    if not path.name or "VOILA_PREHEAT" in os.environ:
        return None
    # That name stays when its folder is renamed, but the kernel's working folder follows.
    with suppress(OSError):
        if not path.exists() and Path(path.name).exists():
            return Path(path.name).resolve()
    return path if path.parent.is_dir() else None


def as_saved(progress: Any) -> Any:
    """Progress as it comes back from JSON, with lists for tuples and ints for NumPy's."""
    return json.loads(json.dumps(progress, default=int))


# Format 3 has one JSON file for each notebook, which maps each view's key to its progress.


def _format_3_runs(notebook: Path, key: str) -> list[Run]:
    runs = []
    with suppress(OSError):
        for file in (notebook.parent / FOLDER).glob("*.json"):
            for saved, progress in _format_3_entries(file).items():
                if _any_strong_player(saved) == _any_strong_player(key):
                    runs.append(Run("", file.stat().st_mtime, file.stem, progress))
    return runs


def _any_strong_player(key: str) -> str:
    """There, a board's key named `perfect` or `expert` by the size of its game."""
    return re.sub(r", nk\.(perfect|expert)(?=,)|\b(perfect|expert)\b(?=\)| plays)", "", key)


def add_format_3_entries(notebook: Path, entries: dict[str, Any]) -> bool:
    """Add those that it lacks to a notebook's file, and say whether that could be written."""
    file = notebook.parent / FOLDER / f"{notebook.name}.json"
    with suppress(OSError, NimkitError):
        write_over(file, json.dumps(entries | _format_3_entries(file)).encode())
        return True
    return False


def _format_3_entries(file: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(file.read_bytes()))
    return {}
