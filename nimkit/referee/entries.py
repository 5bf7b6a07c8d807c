"""Gather a tournament's entries from a list, a dict, or students' files."""

import builtins
import linecache
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from nimkit.backstage.calling import is_built_in, name_of
from nimkit.guard.slips import Slip
from nimkit.guard.watchdog import timed
from nimkit.guard.watched import Watched
from nimkit.support.downloads import Download, read_downloads
from nimkit.support.errors import NimkitError, TooBig, brief
from nimkit.support.files import text_of
from nimkit.support.lending import ANSWERS, listening

MOST_ENTRIES = 100
LARGEST_FILE = 2_000_000  # bytes
PYTHON = re.compile(r"(\.py)+(\.txt)?$", re.I)  # Notepad adds .txt


@dataclass
class Entries:
    """Each entry's strategy, or else the `Slip` that kept it from loading."""

    strategies: dict[str, Any] = field(default_factory=dict)
    borrowers: set[str] = field(default_factory=set)  # those that ask nimkit for answers
    left_out: dict[str, str] = field(default_factory=dict)  # each other file, with the reason


@dataclass
class _File:
    download: Download
    source: str
    path: Path
    beside: dict[str, "_File"]  # what it may import


def gather(strategies: Any, seconds: float) -> Entries:
    """Name every entry, and load those that are files."""
    if isinstance(strategies, str | os.PathLike):
        strategies = [strategies]
    if not isinstance(strategies, Iterable) or callable(strategies):
        raise NimkitError(
            f"A tournament needs several strategies, not {brief(strategies)}: give a list, "
            "a dict of names or a folder of .py files."
        )
    entries, named = Entries(), list[tuple[str, Any]]()
    for each in strategies:
        if isinstance(strategies, Mapping):
            named += [(str(each), strategies[each])]
        elif isinstance(each, str | os.PathLike):
            named += _named_files(Path(each).expanduser(), entries.left_out)
        else:
            named += [(name_of(each), each)]
    if len(named) < 2:
        first = [f" {name} was left out: {why}." for name, why in entries.left_out.items()][:1]
        raise NimkitError(
            f"A tournament needs two entries or more, and has {len(named)}: add some."
            + "".join(first)
        )
    if len(named) > MOST_ENTRIES:
        raise TooBig(f"A tournament takes at most {MOST_ENTRIES} entries: split them into groups.")
    for name, entry in named:
        copies = (f"{name} ({number})" for number in range(2, len(named) + 2))
        name = next(each for each in (name, *copies) if each not in entries.strategies)
        if isinstance(entry, _File):
            lent: set[str] = set()
            with listening(lent.add):
                entry = _load(entry, seconds)
            if ANSWERS in lent or (callable(entry) and is_built_in(entry)):
                entries.borrowers.add(name)
        entries.strategies[name] = entry
    return entries


def _named_files(place: Path, left_out: dict[str, str]) -> list[tuple[str, _File]]:
    if not place.exists():
        raise NimkitError(f"There is no folder, zip or file {brief(str(place))}: check its name.")
    homes: dict[object, dict[str, _File]] = defaultdict(dict)  # by student, or else by folder
    downloads = read_downloads(place, lambda name: bool(PYTHON.search(name)))
    for each in sorted(downloads, key=lambda each: each.owner.upload if each.owner else 0):
        if each.problem or not PYTHON.search(each.name.name) or each.name.name.startswith("__"):
            left_out[str(each.name)] = each.problem or "an entry must be a .py file of its own"
            continue
        owner = each.owner
        home = homes[each.name.parent, owner and (owner.name, owner.number)]
        module = PYTHON.sub("", owner.file if owner else each.name.name)
        if owner and owner.upload:
            module = re.sub(r"-\d+$", "", module)  # how Canvas marks a later upload
        if module in home:
            left_out[str(home[module].download.name)] = f"{each.name} takes its place"
        path = place / each.name if place.is_dir() else place
        home[module] = _File(each, text_of(each.content), path, home)
    named = []
    for home in homes.values():
        for module, file in home.items():
            where, owner = file.download.name, file.download.owner
            if why := _why_no_entry(module, file):
                left_out[str(where)] = why
            else:
                named += [(owner.name if owner else str(where.parent / module), file)]
    return named


def _why_no_entry(module: str, file: _File) -> str:
    among_rivals = not file.download.owner and len(file.download.name.parts) == 1
    has_strategy = _says(file, r"def strategy\b|strategy *[:=]|from .* import .*(strategy|\*)")
    imports = rf"(from|import|import .*,) +{re.escape(module)}\b"
    if not (has_strategy and among_rivals) and any(
        _says(other, imports) for other in file.beside.values() if other is not file
    ):
        return "it is a helper, which an entry imports"
    return "" if has_strategy or among_rivals else "it defines no `strategy`"


def _says(file: _File, statement: str) -> bool:
    return bool(re.search(rf"(?m)^[ \t]*({statement})", file.source))


def _load(file: _File, seconds: float) -> Any:
    loader = Watched(file.download.name.name, seconds)

    def run(file: _File) -> Any:
        try:
            module = _run(file, {})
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

    try:
        return timed(loader, run, file)
    except Slip as slip:
        return slip


def _run(file: _File, helpers: dict[str, ModuleType], name: str = "") -> ModuleType:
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
