"""`uv run` in a fresh clone, which makes an editable install."""

import sys

import pytest

from tests.install.environments import UV, run, win_on_the_first_page
from tests.widgets.browser.jupyter import serve

pytestmark = pytest.mark.deployment
UV_RUN = (*UV, "run", "--python", sys.executable)


def test_uv_runs_the_tests_and_the_lab(clone, browser, tmp_path):
    tested = run(*UV_RUN, "--extra", "test", "pytest", "tests/test_package.py", cwd=clone)
    assert " passed" in tested
    with serve(tmp_path / "home", clone, [*UV_RUN, "nimkit", "lab"]) as server:
        win_on_the_first_page(browser, server)
    assert run("git", "status", "--porcelain", cwd=clone) == ""
