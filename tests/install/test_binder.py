"""As near to Binder as one gets without Docker: its recipe, and our steps in it."""

import os
import re
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from tests.browser.jupyter import serve
from tests.install.environments import install, run, win_on_the_first_page

pytestmark = pytest.mark.deployment
VERSIONS = Path(__file__).with_name("binder-versions.txt")


def test_the_recipe_copies_then_installs_then_runs_post_build(clone):
    user = ["--user-id", "1000", "--user-name", "jovyan"]
    recipe = run(sys.executable, "-m", "repo2docker", "--no-build", *user, ".", cwd=clone)
    assert re.search(r"py-2d3-2e12-\S+ /tmp/env/environment.lock", recipe)  # Python 3.12
    steps = ["src/ ${REPO_DIR}/", '-r "binder/requirements.txt"', "RUN ./binder/postBuild"]
    assert sorted(steps, key=recipe.index) == steps


def test_the_versions_that_we_test_are_those_of_the_base_image():
    lock = files("repo2docker") / "buildpacks/conda/environment.py-3.12-linux-64.lock"
    locked = re.findall(r"/([\w-]+)-([\d.]+)-\w+\.conda", lock.read_text(encoding="utf-8"))
    ours = re.findall(r"(\w+)==(\S+)", VERSIONS.read_text(encoding="utf-8"))
    assert {name: dict(locked)[name] for name, _ in ours} == dict(ours)


def test_the_image_opens_ready_to_play_and_holds_no_solutions(clone, browser, tmp_path):
    image, cache = tmp_path / "image", tmp_path / "matplotlib"
    scripts = install(image, "-r", "binder/requirements.txt", "-c", VERSIONS, cwd=clone)
    inside = {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}", "MPLCONFIGDIR": str(cache)}
    assert len(list(tmp_path.rglob("instructors"))) == 2
    run(clone / "binder/postBuild", cwd=clone, environment=inside)
    assert list(tmp_path.rglob("instructors")) == []
    assert list(cache.glob("fontlist-*.json"))
    with serve(tmp_path / "home", clone, [scripts / "jupyter-lab"], inside) as server:
        win_on_the_first_page(browser, server)
