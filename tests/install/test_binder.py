"""As near to Binder as one gets without Docker: its recipe, and our steps in it."""

import os
import re
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from nimkit.classroom.notebooks.solved import MARKER, SOLUTION, Lesson
from tests.install.environments import CHECKOUT, install, run, win_on_the_first_page
from tests.notebooks.files import SOLVED
from tests.widgets.browser.jupyter import button, says, serve
from tests.widgets.browser.test_hosts import offline

pytestmark = pytest.mark.deployment
SHORTEST = 12  # characters; an answer such as `x = 3` is everywhere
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


def with_answers(image):
    """Each file with a model answer, or a right homework's words, however they are spaced."""

    def squeezed(text):
        return re.sub(rb"\\n|[\s\\\"',]", b"", text)

    solved = [cell.source for path in SOLVED for cell in Lesson(path).solved.cells]
    answers = {MARKER.sub("", found[0]) for text in solved for found in SOLUTION.finditer(text)}
    answers |= {path.read_text("utf-8") for path in CHECKOUT.glob("tests/*/stick_programs/*.*")}
    answers = {text for each in answers if len(text := squeezed(each.encode())) > SHORTEST}
    # Other packages are older than our answers, and a search of them would take minutes.
    others = {path for path in image.rglob("site-packages/*") if "nimkit" not in path.name}
    found = []
    for folder, folders, names in os.walk(image):
        folders[:] = [name for name in folders if Path(folder, name) not in others]
        for path in (Path(folder, name) for name in names):
            text = squeezed(path.read_bytes()) if not path.is_symlink() else b""
            found += [path.relative_to(image)] if any(each in text for each in answers) else []
    return found


def test_the_image_opens_ready_to_play_and_holds_no_solutions(clone, browser, tmp_path):
    image, cache = tmp_path / "image", tmp_path / "matplotlib"
    scripts = install(image, "-r", "binder/requirements.txt", "-c", VERSIONS, cwd=clone)
    inside = {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}", "MPLCONFIGDIR": str(cache)}
    assert {"tests", "notebooks", "lib"} <= {path.parts[1] for path in with_answers(tmp_path)}
    run(clone / "binder/postBuild", cwd=clone, environment=inside)
    assert with_answers(tmp_path) == []
    assert [path.name for path in clone.iterdir()] == ["notebooks"]  # git's history is packed
    assert list(cache.glob("fontlist-*.json"))
    with serve(tmp_path / "home", clone, [scripts / "jupyter-lab"], inside) as server:
        win_on_the_first_page(browser, server)
        guide = (CHECKOUT / "docs/teaching.md").read_text(encoding="utf-8")
        playroom = re.search(r"urlpath=(voila[\w/.]+)", guide)[1]
        with browser.new_context() as context:
            page = offline(context.new_page())
            page.goto(f"{server.url}{playroom}?token={server.token}")
            button(page, "Sticks").click()
            button(page, "Take 2").click()
            says(page, "leaving 16")
