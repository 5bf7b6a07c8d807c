"""Settings for every test, and for the kernels that the tests start."""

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

# Whole files that start kernels, browsers or programs, draw figures or search exhaustively.
SLOW = (
    *("notebooks/", "tests/notebooks/", "tests/widgets/browser/", "tests/install/"),
    *("tests/commands/", "tests/classroom/site/", "tests/classroom/mutation/"),
    *("tests/classroom/marking/", "tests/classroom/test_homework", "tests/classroom/test_release"),
    *("tests/classroom/test_worksheets", "tests/test_contract", "tests/test_docs"),
    *("tests/drawing/test_figures", "tests/drawing/test_slides", "tests/referee/test_tournament"),
    *("tests/games/test_sticks_solver", "tests/games/tictactoe/test_solver"),
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
