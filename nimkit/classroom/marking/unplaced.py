"""unplaced.json: the files that could not be placed, each until something takes its place."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nimkit.core.errors import NimkitError
from nimkit.referee.files import disk


class Unplaced:
    """For each file: its `source`, `why`, and the `lessons` and `digests` that came with it."""

    def __init__(self, path: Path, in_format_1: dict[str, list[str]]) -> None:
        self._path = path
        try:
            self.files: dict[str, dict[str, Any]] = (
                json.loads(path.read_bytes()) if path.exists() else {}
            )
        except ValueError:
            raise NimkitError(f"{path} is damaged: remove it, and mark again.") from None
        for source, lines in in_format_1.items():
            for name, _, why in (line.partition(": ") for line in lines):
                self.files[name] = {"source": source, "why": why, "lessons": [], "digests": []}

    def forget(self, is_settled: Callable[[str, dict[str, Any]], bool]) -> None:
        self.files = {name: its for name, its in self.files.items() if not is_settled(name, its)}

    def save(self) -> None:
        if self.files:
            disk.write_over(self._path, json.dumps(self.files, indent=1).encode())
        else:
            self._path.unlink(missing_ok=True)
