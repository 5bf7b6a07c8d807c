"""unplaced.json: the files that could not be placed, each until something takes its place."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nimkit.classroom.marking.identity import owner_named_in
from nimkit.core.errors import NimkitError
from nimkit.referee.files import disk

if TYPE_CHECKING:
    from nimkit.classroom.marking.submission import Submission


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

    def update(
        self,
        source: Path,
        unplaced: dict[str, str],
        placed: "list[Submission]",
        lessons: list[str],
        known: set[str],
    ) -> None:
        """Forget a file when its owner hands in anew, or its download comes again without it."""
        digests = {each.digest for each in placed}
        for name, its in list(self.files.items()):
            owner = owner_named_in(name)
            is_replaced = any(
                each.key == owner.key if owner else str(each.download.name) == name
                for each in placed
                if each.digest not in known and each.lesson in (its["lessons"] or [each.lesson])
            )
            if is_replaced or (its["digests"] and digests >= set(its["digests"])):
                del self.files[name]
        beside = {"source": source.resolve().name, "lessons": lessons, "digests": sorted(digests)}
        self.files |= {name: {"why": why} | beside for name, why in unplaced.items()}

    def save(self) -> None:
        if self.files:
            disk.write_over(self._path, json.dumps(self.files, indent=1).encode())
        else:
            self._path.unlink(missing_ok=True)
