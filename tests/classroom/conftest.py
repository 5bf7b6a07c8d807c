import signal
import sys
from functools import partial

import pytest

from nimkit.classroom.homework import keyboard, run
from nimkit.referee.pyodide import process


class TimerAlarm:
    """What the site's `Alarm` does, with the system's timer in place of Pyodide's."""

    ended = False

    def __init__(self, is_over):
        self._is_over = is_over

    def run(self, job):
        before = signal.signal(signal.SIGALRM, lambda _, at: self._is_over(at) and self.end())
        signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
        try:
            job()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)

    def end(self):
        self.ended = True
        raise SystemExit


@pytest.fixture
def python_in_process(monkeypatch):
    """Run a Python homework as the site does, which saves starting fifty processes a check."""
    in_a_process = run._talk

    def talk(command, folder, env, answers, seconds):
        if command[0] != sys.executable:
            return in_a_process(command, folder, env, answers, seconds)
        main = partial(keyboard.run_python, *command[-2:])
        return process.run_as_process(main, folder, run._typed(answers), seconds, run.MOST_OUTPUT)

    if hasattr(signal, "setitimer"):  # which Windows lacks
        monkeypatch.setattr(process, "Alarm", TimerAlarm)
        monkeypatch.setattr(run, "_talk", talk)
