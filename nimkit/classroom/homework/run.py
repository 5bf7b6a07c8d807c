"""Run a student's program on a script of answers, within limits of time and output."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import IO

from nimkit.classroom.homework import keyboard
from nimkit.classroom.homework.source import Source
from nimkit.classroom.homework.wording import BASH_SAYS
from nimkit.core.errors import NimkitError
from nimkit.core.support.prose import shorten
from nimkit.referee.pyodide import IN_BROWSER

MOST_OUTPUT = 100_000  # bytes in one run
MOST_OVERRUNS = 2  # after these, waiting for more would teach nothing
ASKS, ENDS = "asked for another answer", "ended"
# bash goes on after most errors. Those that a right script can meet are not among these.
BASH_ERROR = re.compile(
    r"line (\d+): (.*(?:command not found|syntax error near|unexpected (?:EOF|end)|missing `).*)"
)
TERMINAL_CODES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|[()].|.)|[\x00-\x08\x0b-\x1d]")


class Unchecked(Exception):
    """A rule cannot be judged until something else is mended."""


@dataclass(frozen=True)
class Run:
    """One conversation with the program."""

    typed: tuple[str, ...]  # the answers that it read
    said: tuple[str, ...]  # what it printed at the start, and then after each answer
    ending: str  # what it did last, as in "The program ..."
    crashed: bool = False

    @property
    def reply(self) -> str:
        """What it printed after the last answer."""
        return self.said[-1]

    @property
    def asks(self) -> bool:
        return self.ending == ASKS

    @property
    def has_ended(self) -> bool:
        return self.ending == ENDS

    @property
    def error(self) -> str:
        """The error that Python or bash has reported, if any."""
        if found := BASH_ERROR.search("\n".join(self.said)):
            return f"has a mistake on or before line {found[1]} ({shorten(found[2], 160)})"
        return self.ending if self.crashed else ""

    @property
    def complaint(self) -> str:
        """What bash itself said in the last reply, if anything."""
        found = BASH_SAYS.search(self.reply)
        return shorten(found["words"], 160) if found else ""

    def upto(self, answers: int) -> "Run":
        """The conversation until it had replied to so many answers."""
        if answers >= len(self.typed):
            return self
        return Run(self.typed[:answers], self.said[: answers + 1], ASKS)

    @property
    def transcript(self) -> str:
        """The conversation as a terminal would show it, with what was typed in [brackets]."""
        typed = [f"[{f'typed {answer}' if answer else 'pressed Enter'}]\n" for answer in self.typed]
        text = "".join(said + answer for said, answer in zip(self.said, [*typed, ""], strict=True))
        lines = [shorten(line.rstrip(), 160) for line in text.splitlines() if line.strip()]
        if len(lines) > 50:
            lines[40:-9] = ["..."]
        return "\n".join([*lines, f"[the program {self.ending}]"])


class Program:
    """A student's program, which is run once for each script of answers."""

    def __init__(self, source: Source, seconds: float) -> None:
        self.source, self.seconds = source, seconds
        self._runs: dict[tuple[str, ...], Run] = {}
        self._overruns = 0
        self._file, self._home = source.path.name, str(source.path.resolve().parent)
        if source.language == "python":
            self._command = [sys.executable, "-BPuXutf8", keyboard.__file__, self._file, self._home]
        elif IN_BROWSER:
            raise NimkitError(
                f"{source.path.name} is a bash script, and the browser has no terminal and no "
                "bash: write it in Python, in a .py file, or use Binder or your own computer."
            )
        elif bash := shutil.which("bash"):
            self._command = [bash, "./.start", f"./{self._file}"]
            self._try_bash()
        else:
            raise NimkitError(
                f"{source.path.name} is a bash script, but this computer has no bash: "
                "install it (on Windows it comes with Git), or write the program in Python."
            )

    def _try_bash(self) -> None:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder, suppress(OSError):
            script = 'read -r word; echo "<$word>"'
            if "<works>" in self._run_in(Path(folder), script, ("works",), 30).reply:
                return
        raise NimkitError(
            f"bash does not work on this computer ({self._command[0]} cannot run a script), so "
            "nothing was judged: install it (on Windows it comes with Git), or write the program "
            "in Python."
        )

    def run(self, *answers: str, then: tuple[str, ...] = ()) -> Run:
        """What happens when these answers are typed.

        Chance is fixed, so an earlier run that began with them will do. A new run goes on with
        the answers `then`, in case they are wanted next.
        """
        for script, run in self._runs.items():
            if script[: len(answers)] == answers:
                return run.upto(len(answers))
        if self._overruns >= MOST_OVERRUNS:
            raise Unchecked("It ran out of time in two games, so no more were played.")
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            run = self._run_in(Path(folder), self.source.text, answers + then, self.seconds)
        self._runs[answers + then] = run
        return run.upto(len(answers))

    def uses_nimkit(self, *answers: str) -> bool:
        """Does it import nimkit, or run a command that does? A stand-in leaves a note if so."""
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            Path(folder, "nimkit.py").write_text("open(__file__ + '.used', 'w')", "utf-8")
            self._run_in(Path(folder), self.source.text, answers, self.seconds, PYTHONPATH=folder)
            return Path(folder, "nimkit.py.used").exists()

    def _run_in(
        self, folder: Path, code: str, answers: tuple[str, ...], seconds: float, **settings: str
    ) -> Run:
        (folder / self._file).write_bytes(code.encode())
        (folder / ".keyboard").write_bytes(keyboard.BASH_KEYBOARD.encode())
        (folder / ".start").write_bytes(keyboard.BASH_START.encode())
        settings["PYTHONIOENCODING"] = "utf-8"
        if IN_BROWSER:
            from nimkit.referee.pyodide.process import run_as_process  # it is slow to load

            main, typed = partial(keyboard.run_python, self._file, self._home), _typed(answers)
            output, overran = run_as_process(main, folder, typed, seconds, MOST_OUTPUT)
        else:
            env = os.environ | settings
            output, overran = _talk(self._command, folder, env, answers, seconds)
        text = output[:MOST_OUTPUT].decode(errors="replace")
        for place in (folder.resolve(), folder, self.source.path.resolve().parent):
            if place.name:
                text = text.replace(str(place), ".")  # a report is the same on every computer
        text, _, crash = TERMINAL_CODES.sub("", text).partition(keyboard.CRASHES)
        said, ending = text.split(keyboard.READS), ENDS
        if len(said) > len(answers) + 1:
            return Run(answers, tuple(said[: len(answers) + 1]), ASKS)
        if len(output) > MOST_OUTPUT:
            said[-1] = "\n".join([*said[-1].splitlines()[:8], "..."])
            ending = "printed without end"
        elif crash:
            ending = f"crashed with {shorten(crash.splitlines()[0], 160).rstrip('.')}"
        elif overran:
            self._overruns += 1
            ending = f"was still running after {seconds:g} s"
        return Run(answers[: len(said) - 1], tuple(said), ending, bool(crash))


def _talk(
    command: list[str], folder: Path, env: dict[str, str], answers: tuple[str, ...], seconds: float
) -> tuple[bytes, bool]:
    """The program's output, and whether its time ran out. Nothing of it is left running."""
    pipe, output = subprocess.PIPE, bytearray()
    process = subprocess.Popen(
        command,
        bufsize=0,
        cwd=folder,
        env=env,
        stdin=pipe,
        stdout=pipe,
        stderr=subprocess.STDOUT,
        start_new_session=True,  # so that its children can be ended with it
    )
    assert process.stdin and process.stdout
    listener = Thread(target=_listen, args=(process.stdout, output, len(answers)), daemon=True)
    try:
        listener.start()
        with suppress(OSError), process.stdin:  # it may have ended without reading
            process.stdin.write(_typed(answers))
        deadline = time.monotonic() + seconds
        while listener.is_alive() and process.poll() is None and time.monotonic() < deadline:
            listener.join(0.02)
        overran = listener.is_alive() and process.poll() is None
    finally:
        _end(process)
    listener.join(1)  # to read the rest of its output
    return bytes(output), overran


def _typed(answers: tuple[str, ...]) -> bytes:
    return "".join(f"{answer}\n" for answer in answers).encode()


def _listen(screen: IO[bytes], output: bytearray, answers: int) -> None:
    """Keep what is printed, until it is too much or the program wants an answer too many."""
    with screen:
        while chunk := screen.read(65536):
            output += chunk
            if len(output) > MOST_OUTPUT or output.count(keyboard.READS.encode()) > answers:
                return


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):  # usually it has ended by itself
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()
