"""`uv run` in a fresh clone, which makes an editable install."""

import sys

import pytest

from tests.install.environments import UV, run, win_on_the_first_page
from tests.widgets.browser.jupyter import serve

pytestmark = pytest.mark.deployment


def test_uv_runs_the_lab(clone, browser, tmp_path):
    command = [*UV, "run", "--python", sys.executable, "nimkit"]
    run(*command, "--help", cwd=clone)  # installing may take longer than a server is waited for
    with serve(tmp_path / "home", clone, [*command, "lab"]) as server:
        win_on_the_first_page(browser, server)
    assert run("git", "status", "--porcelain", cwd=clone) == ""
