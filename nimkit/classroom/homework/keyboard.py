"""Stand in for the keyboard of a student's program.

A pipe does not show when a program stops to read. So the program runs with a keyboard that
prints a mark each time, and the marks cut its output into the replies to each answer. Pauses
are skipped and chance is fixed, which makes a check quick and repeatable.

For a Python program this file is run as a script. For bash, `BASH_KEYBOARD` is read first.
"""

import io
import os
import random
import sys
import time
from types import ModuleType

READS, CRASHES = "\x1e", "\x1f"  # characters that no program prints for a person to see

# The bash that Windows finds may be WSL's, which passes on no variable, so a script sets them.
BASH_START = 'TERM=xterm BASH_ENV=./.keyboard exec "$BASH" "$1"\n'
BASH_KEYBOARD = r"""
unset BASH_ENV
exec 18>&1 19<&0  # the screen and the keyboard, even from inside $(...)
RANDOM=1
sleep() { :; }
read() {
    if ! [[ /dev/fd/0 -ef /dev/fd/19 ]]; then builtin read "$@"; return; fi
    local OPTIND=1 OPTARG _option _typed
    while getopts :a:d:i:n:N:p:t:u:ers _option; do
        if [[ $_option == p ]]; then printf %s "$OPTARG" >&18; fi  # bash hides it from a pipe
    done
    printf '\036' >&18
    IFS= builtin read -r _typed || exit
    builtin read "$@" <<< "$_typed"
}
"""


class Keyboard(io.RawIOBase):
    """Gives one line at a time, as a terminal does."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        sys.stdout.flush()
        os.write(1, READS.encode())
        line = b""
        while not line.endswith(b"\n"):
            line += os.read(0, 1) or os._exit(0)  # the script of answers has run out
        buffer[: len(line)] = line
        return len(line)


def run_python(program: str, home: str) -> None:
    """Run `program` as Python would have done in the folder `home`."""
    sys.argv = [program]
    sys.path.append(home)  # it may import a file that lies beside it
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")  # type: ignore[misc]
    time.sleep = lambda seconds: None
    random.seed(1)
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = program
    try:
        with open(program, encoding="utf-8") as file:  # noqa: PTH123 - pathlib is slow to load
            code = compile(file.read(), program, "exec")
        exec(code, vars(main))
    except Exception as error:
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == program]
        cause = str(error)
        if isinstance(error, SyntaxError) and error.filename == program:
            lines, cause = [error.lineno], error.msg
        where = f" on line {lines[-1]}" if lines else ""
        os.write(1, f"{CRASHES}{type(error).__name__}{where}: {cause}".encode(errors="replace"))


if __name__ == "__main__":
    run_python(*sys.argv[1:])
