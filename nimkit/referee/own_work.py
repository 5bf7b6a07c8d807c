"""Notice when an exercise hands its work to nimkit. This deters a shortcut; it is no lock."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from nimkit.games.errors import PACKAGE
from nimkit.strategies.guard import timed
from nimkit.strategies.player import is_built_in
from nimkit.strategies.slips import Slip, run_observed
from nimkit.strategies.watched import Watched

Function = Callable[..., Any]
WATCHERS = ("guard", "watched", "slips")  # these run around a student's code, and give no answer


def uses_built_in(function: Function, *arguments: Any, seconds: float = 5) -> bool:
    """Does `function(*arguments)` get its answer from one of nimkit's solvers or strategies?

    >>> from nimkit import Sticks, mod4
    >>> uses_built_in(lambda n: mod4(Sticks(), n), 14), uses_built_in(lambda n: n % 4, 14)
    (True, False)
    """
    return is_built_in(function) or _answering(_files_run(function, arguments, seconds))


def borrows(
    function: Function, right: Function, arguments: tuple[Any, ...], seconds: float
) -> bool:
    """`uses_built_in`, where `threats` and `forks` count too if they give the `right` answer."""
    used, threats = _files_run(function, arguments, seconds), Path("games", "threats.py")
    return _answering(used) or (
        threats in used and threats in _files_run(right, arguments, seconds)
    )


def _answering(files: set[Path]) -> bool:
    inside = [file for file in files if file.parts[0] in ("solvers", "strategies")]
    return any(file.stem not in WATCHERS for file in inside)


def _files_run(function: Function, arguments: tuple[Any, ...], seconds: float) -> set[Path]:
    """The files of nimkit whose code the call runs."""
    names: set[str] = set()

    def note(frame: FrameType, event: str, value: Any) -> None:
        if event == "call":
            names.add(frame.f_code.co_filename)

    with suppress(Slip):  # slowness is for other checks to judge
        timed(Watched("", seconds), lambda given: run_observed(note, function, *given), arguments)
    return {Path(name).relative_to(PACKAGE) for name in names.copy() if name.startswith(PACKAGE)}
