"""Settings for every test, and for the kernels that the tests start."""

import gc
import os
import signal
import sys
import sysconfig
from importlib import import_module

import pytest
from hypothesis import settings

# Whether a progress line appears depends on the machine's speed, and nbval would compare it.
os.environ["NIMKIT_PROGRESS"] = "0"

# nbgrader runs `alembic` by name, and `.venv/bin/pytest` activates nothing.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

# A run in the background is deaf to Ctrl-C, and would hand that down to the programs it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def let_the_guard_stop_code():
    gc.callbacks.clear()  # hypothesis leaves one, in which Python would ignore the guard's Stop


class Clock:
    """It runs only while a `slowed` game lists its moves, so waits are the same on any machine."""

    now = 0.0

    def slowed(self, game, seconds_each):
        moves = game.moves

        def slow_moves(position):
            self.now += seconds_each
            return moves(position)

        game.moves = slow_moves
        return game


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in "core.support.limits", "core.sample", "core.game_check", "widgets.board_state":
        monkeypatch.setattr(import_module(f"nimkit.{module}"), "monotonic", lambda: clock.now)
    return clock


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
