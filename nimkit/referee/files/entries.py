"""Gather a tournament's entries from a list, a dict, or students' files."""

import builtins
import linecache
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, brief
from nimkit.core.strategy import name_of
from nimkit.referee.files.disk import source_of
from nimkit.referee.files.downloads import Download, read_downloads
from nimkit.referee.guard.watchdog import timed
from nimkit.referee.guard.watched import Watched

MOST_ENTRIES = 100
LARGEST_FILE = 2_000_000  # bytes
PYTHON = re.compile(r"(\.py)+(\.txt)?$", re.I)  # Notepad adds .txt


@dataclass
class EntryFile:
    """A student's file, which has been read but not yet run."""

    download: Download
    source: str
    path: Path
    beside: dict[str, "EntryFile"]  # what it may import


def gather(strategies: Any) -> tuple[dict[str, Any], dict[str, str]]:
    """Each strategy or `EntryFile` under a name of its own, and why other files were left out."""
    if isinstance(strategies, str | os.PathLike):
        strategies = [strategies]
    if not isinstance(strategies, Iterable) or callable(strategies):
        raise NimkitError(
            f"A tournament needs several strategies, not {brief(strategies)}: give a list, "
            "a dict of names or a folder of .py files."
        )
    named: list[tuple[str, Any]] = []
    left_out: dict[str, str] = {}
    for each in strategies:
        if isinstance(strategies, Mapping):
            named += _under_name(str(each), strategies[each], left_out)
        elif isinstance(each, str | os.PathLike):
            named += _named_files(Path(each).expanduser(), left_out)
        else:
            named += [(name_of(each), each)]
    if len(named) < 2:
        first = [f" {name} was left out: {why}." for name, why in left_out.items()][:1]
        raise NimkitError(
            f"A tournament needs two entries or more, and has {len(named)}: add some."
            + "".join(first)
        )
    if len(named) > MOST_ENTRIES:
        raise TooBig(f"A tournament takes at most {MOST_ENTRIES} entries: split them into groups.")
    entries: dict[str, Any] = {}
    for name, entry in named:
        copies = (f"{name} ({number})" for number in range(2, len(named) + 2))
        entries[next(each for each in (name, *copies) if each not in entries)] = entry
    return entries, left_out


def _under_name(name: str, entry: Any, left_out: dict[str, str]) -> list[tuple[str, Any]]:
    """A dict's value may be a path too. If that holds several entries, each keeps its own name."""
    if not isinstance(entry, str | os.PathLike):
        return [(name, entry)]
    files = _named_files(Path(entry).expanduser(), left_out)
    return [(name if len(files) == 1 else f"{name}: {its}", file) for its, file in files]


def _named_files(place: Path, left_out: dict[str, str]) -> list[tuple[str, EntryFile]]:
    if not place.exists():
        raise NimkitError(f"There is no folder, zip or file {brief(str(place))}: check its name.")
    homes: dict[object, dict[str, EntryFile]] = defaultdict(dict)  # by student, or else by folder
    downloads = read_downloads(place, lambda name: bool(PYTHON.search(name)))
    for each in sorted(downloads, key=lambda each: each.owner.upload if each.owner else 0):
        if each.problem or not PYTHON.search(each.name.name) or each.name.name.startswith("__"):
            left_out[str(each.name)] = each.problem or "an entry must be a .py file of its own"
            continue
        owner = each.owner
        within = owner.path if owner else each.name
        home = homes[within.parent, owner and owner.key]
        module = PYTHON.sub("", within.name)
        if owner and owner.platform == "Canvas":
            module = re.sub(r"-\d+$", "", module)  # how Canvas marks a later upload
        if module in home:
            left_out[str(home[module].download.name)] = f"{each.name} takes its place"
        path = place / each.name if place.is_dir() else place
        home[module] = EntryFile(each, source_of(each.content), path, home)
    named = []
    for home in homes.values():
        for module, file in home.items():
            where, owner = file.download.name, file.download.owner
            if why := _why_no_entry(module, file):
                left_out[str(where)] = why
            else:
                named += [((owner.name or owner.id) if owner else str(where.parent / module), file)]
    return named


def _why_no_entry(module: str, file: EntryFile) -> str:
    among_rivals = not file.download.owner and len(file.download.name.parts) == 1
    has_strategy = _says(file, r"def strategy\b|strategy *[:=]|from .* import .*(strategy|\*)")
    imports = rf"(from|import|import .*,) +{re.escape(module)}\b"
    if not (has_strategy and among_rivals) and any(
        _says(other, imports) for other in file.beside.values() if other is not file
    ):
        return "it is a helper, which an entry imports"
    return "" if has_strategy or among_rivals else "it defines no `strategy`"


def _says(file: EntryFile, statement: str) -> bool:
    return bool(re.search(rf"(?m)^[ \t]*({statement})", file.source))


def load(file: EntryFile, seconds: float) -> Any:
    """The `strategy` that a file defines, or a `StudentError`."""
    loader = Watched(file.download.name.name, seconds)

    def run(file: EntryFile) -> Any:
        try:
            module = _run(file, {})
        except SyntaxError as error:
            line = f"\nLine {error.lineno}: {error.text.strip()[:120]}" if error.text else ""
            problem = f"is not valid Python ({error.msg}): mend it and run it once"
            raise loader.failure(None, problem, line) from None
        except (Exception, SystemExit) as error:
            raise loader.crashed(None, error) from None
        if "strategy" not in vars(module):
            raise loader.failure(None, "defines no `strategy`: give its function that name")
        return module.strategy

    return timed(loader, run, file)


def _run(file: EntryFile, helpers: dict[str, ModuleType], name: str = "") -> ModuleType:
    """A file as a module. Each entry has its own `helpers`, for two may be called helper.py."""

    def import_(name: str, *arguments: Any, **keywords: Any) -> Any:
        if name not in file.beside or name in (*sys.stdlib_module_names, "nimkit"):
            return builtins.__import__(name, *arguments, **keywords)
        return helpers.get(name) or _run(file.beside[name], helpers, name)

    def no_input(prompt: str = "") -> str:
        raise NimkitError("an entry cannot ask for input, so take input() out")

    if len(file.download.content) > LARGEST_FILE:
        raise NimkitError(f"an entry may have at most {LARGEST_FILE // 10**6} MB")
    label, source = str(file.download.name), file.source
    # Its name is not "__main__", so the student's own trials stay off.
    module = helpers[name] = ModuleType(f"entry {label}")
    own_builtins = vars(builtins) | {"__import__": import_, "input": no_input}
    vars(module).update(__file__=str(file.path), __builtins__=own_builtins)
    linecache.cache[label] = (len(source), None, source.splitlines(True), label)
    sys.modules[module.__name__] = module  # dataclasses look for it there
    try:
        exec(compile(source, label, "exec", dont_inherit=True), vars(module))
    finally:
        del sys.modules[module.__name__]
    return module
