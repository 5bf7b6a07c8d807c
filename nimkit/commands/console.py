"""Talk to a person or a pipe, and end with a sentence whatever happens."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from nimkit.core.errors import NimkitError
from nimkit.referee.files.disk import reason


def run(command: Callable[[], int | None]) -> int:
    """Run a command and give its exit code."""
    for stream, encoding in ((sys.stdin, "utf-8"), (sys.stdout, None)):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # too late once it has been read from
                stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        try:
            code = command() or 0
        except EOFError:
            print("\nThe input has ended, so the game stops here.")
            code = 0
        except KeyboardInterrupt:
            print("\nStopped by Ctrl-C.")
            code = 130
        print(end="", flush=True)  # a closed pipe shows itself now, while we can still catch it
        return code
    except BrokenPipeError:
        # Nobody is listening. Python flushes once more as it exits, so give that a place to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except NimkitError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        what = error.filename or "a file"
        print(f"Cannot use {what} ({reason(error)}): check it, or choose another.", file=sys.stderr)
    return 1


def ask(question: str) -> str:
    """One answer, in lower case and without the spaces round it."""
    print(question, end=" ", flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise EOFError
    if not (sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        print()  # only a terminal shows the Enter key
    return line.lstrip("\N{BYTE ORDER MARK}").strip().lower()
