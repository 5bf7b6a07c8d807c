"""Run a program in this very Python, and put back what a process of its own would have kept."""

import builtins
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from nimkit.core.errors import NOT_THEIRS
from nimkit.core.strategy import random_state_restored
from nimkit.referee.pyodide.alarm import Alarm


def run_as_process(
    main: Callable[[], None], folder: Path, typed: bytes, seconds: float, most_output: int
) -> tuple[bytes, bool]:
    """The output of `main`, and whether its time ran out. Modules in `folder` come first."""
    output, deadline = bytearray(), time.monotonic() + seconds
    alarm, keys = Alarm(lambda frame: time.monotonic() > deadline), io.BytesIO(typed)

    class Screen(io.RawIOBase):
        def writable(self) -> bool:
            return True

        def write(self, content: bytes) -> int:  # type: ignore[override]
            if not alarm.ended:
                output.extend(content)
            return alarm.end() if len(output) > most_output else len(content)

    screen = io.TextIOWrapper(Screen(), "utf-8", write_through=True)  # type: ignore[type-var]
    with (
        chdir(folder),
        _own_modules(folder),
        random_state_restored(),
        patch.multiple(sys, argv=[], path=[str(folder), *sys.path]),
        patch.multiple(sys, stdin=None, __stdin__=None, stdout=screen, stderr=screen),
        patch.multiple(builtins, create=True, input=_input, exit=sys.exit, quit=sys.exit),
        patch("time.sleep", time.sleep),
        patch.multiple(
            os,
            read=lambda file, size: keys.read(size),
            write=lambda file, content: screen.buffer.write(content),
            _exit=lambda code: alarm.end(),
        ),
    ):
        try:
            with suppress(KeyboardInterrupt):
                alarm.run(main)
        except SystemExit as leaving:
            if isinstance(leaving.code, str):
                output.extend(f"{leaving.code}\n".encode())
    return bytes(output), time.monotonic() > deadline


def _input(prompt: object = "") -> str:
    """Python's own `input`, which the kernel has replaced."""
    print(prompt, end="")
    return sys.stdin.readline().removesuffix("\n")


@contextmanager
def _own_modules(folder: Path) -> Iterator[None]:
    before = dict(sys.modules)
    for name in before:
        if name.startswith("nimkit") and (folder / "nimkit.py").exists():
            del sys.modules[name]
    try:
        yield
    finally:
        for name in sys.modules.keys() - before.keys():
            file = getattr(sys.modules[name], "__file__", None)
            if file and not file.startswith(NOT_THEIRS):
                del sys.modules[name]
        sys.modules.update(before)
