"""Gather a tournament's entries from a list, a dict or a folder of students' files."""

import linecache
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from nimkit.games.calling import name_of
from nimkit.games.errors import NimkitError, TooBig, brief
from nimkit.referee.decoding import decode
from nimkit.strategies.guard import timed
from nimkit.strategies.slips import Slip
from nimkit.strategies.watched import Watched

MOST_ENTRIES = 100
LARGEST_FILE = 2_000_000  # bytes


def gather(strategies: Any, seconds: float) -> dict[str, Any]:
    """Each entry's name, with its strategy or else the `Slip` that kept it from loading."""
    named: list[tuple[str, Any]]
    if isinstance(strategies, Mapping):
        named = [(str(name), strategy) for name, strategy in strategies.items()]
    elif isinstance(strategies, str | os.PathLike):
        named = _named_files(strategies)
    elif isinstance(strategies, Iterable) and not callable(strategies):
        named = []
        for each in strategies:
            is_folder = isinstance(each, str | os.PathLike)
            named += _named_files(each) if is_folder else [(name_of(each), each)]
    else:
        raise NimkitError(
            f"A tournament needs several strategies, not {brief(strategies)}: give a list, "
            "a dict of names or a folder of .py files."
        )
    if len(named) < 2:
        raise NimkitError(
            f"A tournament needs two entries or more, and has {len(named)}: add some."
        )
    if len(named) > MOST_ENTRIES:
        raise TooBig(f"A tournament takes at most {MOST_ENTRIES} entries: split them into groups.")
    entries: dict[str, Any] = {}
    for name, entry in named:
        copies = (f"{name} ({number})" for number in range(2, len(named) + 2))
        unused = next(each for each in (name, *copies) if each not in entries)
        entries[unused] = _load(entry, seconds) if isinstance(entry, Path) else entry
    return entries


def _named_files(typed: Any) -> list[tuple[str, Path]]:
    folder = Path(typed).expanduser()
    if not folder.is_dir():
        raise NimkitError(
            f"There is no folder {brief(str(typed))}: give the one with the .py files."
        )
    files = [path for path in sorted(folder.iterdir()) if path.suffix.lower() == ".py"]
    return [(path.stem, path) for path in files if not path.name.startswith((".", "__"))]


def _load(path: Path, seconds: float) -> Any:
    loader = Watched(path.name, seconds)
    module = ModuleType(
        f"entry {path.stem}"
    )  # not "__main__", so the student's own trials stay off

    def no_input(prompt: str = "") -> str:
        raise NimkitError("an entry cannot ask for input, so take input() out")

    def run(path: Path) -> Any:
        try:
            source = _read(path)
            linecache.cache[str(path)] = (len(source), None, source.splitlines(True), str(path))
            vars(module).update(__file__=str(path), input=no_input)
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
        except SyntaxError as error:
            line = f"\nLine {error.lineno}: {error.text.strip()[:120]}" if error.text else ""
            return loader.slip(
                None, f"is not valid Python ({error.msg}): mend it and run it once", line
            )
        except (Exception, SystemExit) as error:
            return loader.crashed(None, error)
        if "strategy" not in vars(module):
            return loader.slip(None, "defines no `strategy`: give its function that name")
        return module.strategy

    sys.modules[module.__name__] = module  # dataclasses look for it there
    try:
        return timed(loader, run, path)
    except Slip as slip:
        return slip
    finally:
        sys.modules.pop(module.__name__, None)


def _read(path: Path) -> str:
    if not path.is_file() or path.stat().st_size > LARGEST_FILE:
        raise NimkitError(f"an entry must be a plain file of at most {LARGEST_FILE // 10**6} MB")
    return decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
