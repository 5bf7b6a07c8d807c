"""Settings for every test, and for the kernels that the tests start."""

import gc
import os
import signal
import sys
import sysconfig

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


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
