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

# Too long for CI's half hour, on a slow machine. `.ci/run thorough` runs them.
THOROUGH = (
    *("test_homework_mutants", "passes[10 evaluate]", "passes[10 entry]", "passes[06 thrifty]"),
    *("three_cold_returns", "[sdist", "two_students_on_a_hub", "100_times", "saves_widget_state"),
    *("collect_makes_the_same_repairs", "every_3_by_4_position"),
    *(f"gives_its_saved_text[{lesson}" for lesson in ("01", "03", "04", "07", "08", "09", "10")),
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)
        if any(part in item.nodeid for part in THOROUGH):
            item.add_marker(pytest.mark.thorough)
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
