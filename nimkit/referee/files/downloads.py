"""Read what a class handed in: a folder, or the zip that a learning platform gives.

A zip is read in memory and never unpacked, so no name in it can put a file anywhere.
"""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from nimkit.core.errors import NimkitError, TooBig
from nimkit.referee.files.disk import is_clutter, visible_files
from nimkit.referee.files.platforms import Owner, owner_of, receipts_among

MEGABYTE = 10**6
LARGEST_FILE, LARGEST_ZIP, MOST_FILES = 50 * MEGABYTE, 1_000 * MEGABYTE, 20_000


@dataclass(frozen=True)
class Download:
    """One file. If it cannot be read, `problem` says why."""

    name: PurePosixPath  # within the folder or the zip
    saved: float = 0
    content: bytes = b""
    problem: str = ""

    @property
    def owner(self) -> Owner | None:
        return owner_of(self.name)


def read_downloads(
    path: Path, wanted: Callable[[str], bool], skipped: Callable[[Path], bool] | None = None
) -> list[Download]:
    """Every file in a folder or a zip, but for receipts. Only those that are `wanted` are read."""
    found = _read_all(path, wanted, skipped)
    receipts = receipts_among([each.name for each in found])
    return [each for each in found if each.name not in receipts]


def _read_all(
    path: Path, wanted: Callable[[str], bool], skipped: Callable[[Path], bool] | None
) -> list[Download]:
    reader = _Reader(wanted)
    if path.is_dir():
        files = [file for file in visible_files(path) if not (skipped and skipped(file))]
        return [each for file in files for each in reader.on_disk(file, file.relative_to(path))]
    if path.is_file() and wanted(path.name) and path.suffix:
        return reader.on_disk(path, Path(path.name))
    try:
        return list(reader.in_zip(path, PurePosixPath()))
    except (BadZipFile, FileNotFoundError):
        raise NimkitError(
            f"{path} is not a folder or a whole zip: give the one that holds the downloads."
        ) from None


class _Reader:
    def __init__(self, wanted: Callable[[str], bool]) -> None:
        self._wanted, self._room = wanted, LARGEST_ZIP

    def on_disk(self, path: Path, within: Path) -> list[Download]:
        name = PurePosixPath(within.as_posix())
        if not path.is_file():
            problem = "it is a link or a locked folder: give it directly, once it opens"
            return [Download(name, problem=problem)]
        return self._read(name, path.stat().st_size, path.stat().st_mtime, path.read_bytes)

    def in_zip(self, archive: Path | BytesIO, home: PurePosixPath) -> Iterator[Download]:
        with ZipFile(archive) as opened:
            members = opened.infolist()
            size = sum(member.file_size for member in members)
            if size > self._room or len(members) > MOST_FILES:
                raise TooBig(
                    f"A zip may hold {MOST_FILES:,} files and {LARGEST_ZIP // MEGABYTE:,} MB in "
                    "all: unpack it, and give the folder."
                )
            self._room -= size
            for member in sorted(members, key=lambda member: member.filename):
                parts = [part for part in re.split(r"[/\\]", member.filename) if part.strip(".")]
                if parts and not member.is_dir() and not any(map(is_clutter, parts)):
                    saved = time.mktime((*member.date_time, 0, 0, -1))
                    read = partial(opened.read, member)
                    yield from self._read(home.joinpath(*parts), member.file_size, saved, read)

    def _read(
        self, name: PurePosixPath, size: int, saved: float, read: Callable[[], bytes]
    ) -> list[Download]:
        # Students zip their own work too, but nobody nests zips deeply by accident.
        is_zip = name.suffix.lower() == ".zip" and str(name).lower().count(".zip") <= 2
        if not (is_zip or self._wanted(name.name)):
            return [Download(name)]
        if size > LARGEST_FILE:
            problem = f"it is over {LARGEST_FILE // MEGABYTE} MB: unpack it, or clear its outputs"
            return [Download(name, problem=problem)]
        try:
            if is_zip:
                return list(self.in_zip(BytesIO(read()), name)) or [Download(name)]
            return [Download(name, saved, read())]
        except TooBig as error:
            return [Download(name, problem=str(error))]
        except Exception:  # each kind of packing fails in its own way
            problem = "it is damaged or locked: open or unpack it by hand, or ask for it again"
            return [Download(name, problem=problem)]
