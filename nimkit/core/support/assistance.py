"""Whatever gives an answer away says so here, so that an exercise can insist on own work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from nimkit.core.errors import NimkitError

ANSWERS = "answers"  # the help that the solvers and the strategies give
Listener = Callable[[str], object]
_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


class HelpRefused(NimkitError):
    """An exercise has asked nimkit for what it should work out itself."""


def note_help(kind: str = ANSWERS) -> None:
    """Tell whoever is listening that help of this `kind` is being asked for."""
    for listener in _listeners.get():
        listener(kind)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Within this block, `listener` hears of all the help that is given."""
    token = _listeners.set((*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(token)
