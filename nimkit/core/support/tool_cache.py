"""Let a tool and the strategies that it calls share what they have solved, while it runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Memory = dict[object, Any]
Kept = TypeVar("Kept")
_memory: ContextVar[Memory | None] = ContextVar("memory", default=None)


@contextmanager
def caching(memory: Memory | None = None) -> Iterator[Memory]:
    """Within this block, what is `cached` is made only once. A board brings its own `memory`.

    Nothing is kept beyond the block, so an edited game never gets a stale answer.
    """
    if memory is None:
        outer = _memory.get()
        memory = {} if outer is None else outer
    token = _memory.set(memory)
    try:
        yield memory
    finally:
        _memory.reset(token)


def cached(key: object, make: Callable[[], Kept]) -> Kept:
    """What `make()` gave for this key earlier in the block, or else what it gives now."""
    with caching() as memory:
        if key not in memory:
            memory[key] = make()
        kept: Kept = memory[key]
        return kept
