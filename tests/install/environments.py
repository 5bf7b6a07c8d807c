"""Make clean environments, and use them as a newcomer would."""

import os
import subprocess
import sys
from pathlib import Path

from tests.widgets.browser.jupyter import (
    button,
    reload_and_go_on,
    run_start_notebook,
    says,
    win_at_sticks,
)

CHECKOUT = Path(__file__).parents[2]
UV = (sys.executable, "-m", "uv")


def run(*command, cwd=None, typed="", environment=None):
    """The output of a command that must succeed."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | (environment or {}),
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(place, *requirements, cwd=None):
    """Install into a new environment at `place`, and give its folder of commands."""
    run(*UV, "venv", "--python", sys.executable, place)
    run(*UV, "pip", "install", "--python", place, *requirements, cwd=cwd)
    scripts = place / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "python", "-c", "import matplotlib.pyplot")  # so that no cell warns of fonts
    return scripts


def win_on_the_first_page(browser, server):
    """Follow the link that Jupyter prints, which must lead to the start notebook, and reload."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}?token={server.token}")
        board = run_start_notebook(page)
        button(board, "Take 2").click()
        says(board, "leaving 16")
        reload_and_go_on(page)
        says(board, "leaving 16")
        button(board, "Restart").click()
        win_at_sticks(board)
