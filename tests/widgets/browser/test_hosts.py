"""The same boards in Notebook 7, in Voilà and behind a JupyterHub."""

import re
import secrets
import shutil
import socket
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.notebooks.test_playroom import SECRET
from tests.widgets.browser.jupyter import (
    GO_ON,
    PATIENCE,
    Notebook,
    button,
    free_ports,
    reload_and_go_on,
    run_start_notebook,
    running,
    says,
    serve,
    wait_for,
    win_at_sticks,
)

pytestmark = pytest.mark.deployment
CHECKOUT = Path(__file__).parents[3]


def offline(page):
    """Voilà asks the web for a font of icons, which none of our pages needs."""
    page.route(re.compile("^https://"), lambda route: route.abort())
    page.set_default_timeout(PATIENCE * 1000)
    return page


@pytest.fixture
def new_page(browser):
    """Opens pages that share no cookies."""
    pages = []

    def open_one(**options):
        pages.append(offline(browser.new_page(**options)))
        return pages[-1]

    yield open_one
    for page in pages:
        page.close()


def test_notebook_7(browser, tmp_path):
    with serve(tmp_path / "home", tmp_path, [sys.executable, "-m", "notebook"]) as server:
        notebook = Notebook(browser, server, app="notebook")
        assert notebook.page.evaluate("window.jupyterapp.name") == "Jupyter Notebook"
        win_at_sticks(notebook.show("nk.play(nk.Sticks(21))"))
        assert notebook.errors == []
        notebook.close()


def test_voila_shows_the_demonstrations_without_code_or_other_visitors_games(new_page, tmp_path):
    shown = shutil.copy(CHECKOUT / "notebooks/instructors/demonstrations.ipynb", tmp_path)
    [port] = free_ports(1)
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    from_a_cell = {"JPY_SESSION_NAME": shown}  # as `!voila` would hand down
    command = [sys.executable, "-m", "voila", shown, *options]
    with running(command, tmp_path / "home", tmp_path, from_a_cell):
        wait_for(lambda: socket.create_connection(("127.0.0.1", port)), "Voilà").close()
        page = new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        win_at_sticks(page.locator(".nk").first)
        reveal = page.get_by_role("button", name="Show the answer")
        expect(reveal).to_have_count(8)
        assert not re.search("import nimkit|Say:|Beatable", page.locator("body").inner_text())
        reveal.first.click()
        expect(page.get_by_text("Beatable.")).to_be_visible()
        second = new_page()
        second.goto(page.url)
        expect(second.get_by_role("button", name="Show the answer")).to_have_count(8)
        says(second.locator(".nk").first, re.compile("^Your turn"))
        expect(button(second, GO_ON)).to_have_count(0)
        assert not (tmp_path / ".nimkit").exists()


def test_two_children_tap_through_the_playroom(new_page, tmp_path):
    def tap(*names):
        for name in names:
            box = button(page, name).bounding_box()
            assert min(box["width"], box["height"]) >= 56 and box["y"] + box["height"] <= 1080
            button(page, name).tap()
            assert not re.search(f"{SECRET}|Hints|perfect|nk\\.", page.inner_text("body"), re.I)

    [port] = free_ports(1)
    command = [sys.executable, "-m", "nimkit", "playroom", "--port", port]
    with running(command, tmp_path / "home", tmp_path) as server:
        wait_for(lambda: socket.create_connection(("127.0.0.1", port)), "Voilà").close()
        link = re.search(r"http://\S+", (tmp_path / "home/log").read_text(encoding="utf-8"))[0]
        tablet = {"viewport": {"width": 810, "height": 1080}, "has_touch": True, "is_mobile": True}
        page, second = new_page(**tablet), new_page(**tablet)
        outside = []  # left hanging, as a school's network may
        for each in page, second:
            each.route(re.compile("^https://"), lambda route: outside.append(route.request.url))
        second.goto(link.partition("?")[0])
        second.get_by_role("textbox").fill("wrong")
        button(second, "Let me in").tap()
        expect(second.get_by_text("Not quite")).to_be_visible()
        page.goto(link)
        tap("Sticks", "Take 2")
        says(page, "leaving 16")
        tap("A friend")
        says(page, "Player 1's turn")
        tap("Take 3")
        says(page, "leaving 18")
        tap("Mark the piles", "Losing")
        says(page, "0 is losing")
        tap("Test a guess", "are even", "Test my guess")
        expect(page.get_by_text("A pile of 2 breaks your guess")).to_be_visible()
        tap("Show me")
        says(page, "The computer wins")
        tap("Back to my guess", "go up in jumps")
        button(page, "−").first.tap()
        for piles in ("0246810", "03691215"):
            expect(page.get_by_text(f"{piles} and so on")).to_be_visible()
            button(page, "+").last.tap()
        expect(page.get_by_text("048121620 and so on")).to_be_visible()
        tap("Test my guess")
        expect(page.get_by_text("You found the secret!")).to_be_visible()

        second.get_by_role("textbox").fill(link.partition("=")[2].title() + " ")
        button(second, "Let me in").tap()
        button(second, "Play").tap()
        says(second, re.compile("^Your turn"))
        button(second, "Mark the piles").tap()
        expect(button(second, "Pile 0, not marked")).to_be_visible()

        tap("Mark the piles")
        expect(button(page, "Pile 0, loss")).to_be_visible()
        tap("Play")
        says(page, "leaving 18")
        tap("Computer")
        says(page, "leaving 16")

        kernels = psutil.Process(server.pid).children
        before = kernels()
        page.reload()
        button(page, "Mark the piles").tap()
        expect(button(page, "Pile 0, loss")).to_be_visible()
        wait_for(lambda: len({*before} & {*kernels()}) == 1, "the old page's kernel to end")
        assert (len(before), len(kernels()), outside) == (2, 2, [])


@pytest.fixture
def sign_in(new_page, tmp_path):
    """Signs a student in to a hub that has the very settings given in the docs."""
    assert shutil.which("configurable-http-proxy"), "install the proxy: see docs/jupyterhub.md"
    guide = (CHECKOUT / "docs/jupyterhub.md").read_text(encoding="utf-8")
    settings = re.search("```python\n(.*?)```", guide, re.S)[1]
    port, hub_port, proxy_port = free_ports(3)
    settings += f"""
c.JupyterHub.port, c.JupyterHub.hub_port = {port}, {hub_port}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.Spawner.http_timeout = {PATIENCE}
c.Spawner.env_keep.append("JUPYTERLAB_SETTINGS_DIR")
c.Spawner.args += ["--LabApp.expose_app_in_browser=True"]
"""
    (tmp_path / "jupyterhub_config.py").write_text(settings, encoding="utf-8")
    password = secrets.token_hex()

    def as_student(name):
        page = new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(password)
        page.get_by_label("Password").press("Enter")
        expect(page).to_have_url(re.compile(f"/user/{name}/lab"))
        return page

    command, log = [sys.executable, "-m", "jupyterhub"], tmp_path / "hub" / "log"
    with running(command, tmp_path / "hub", tmp_path, {"CLASS_PASSWORD": password}):
        wait_for(lambda: "is now running" in log.read_text(encoding="utf-8"), "the hub")
        yield as_student


@pytest.mark.thorough
def test_two_students_on_a_hub_each_have_their_own_game(sign_in, tmp_path):
    first, second = (run_start_notebook(sign_in(name)) for name in ("student-a", "student-b"))
    button(first, "Take 2").click()
    says(first, "leaving 16")
    win_at_sticks(second)
    reload_and_go_on(first.page)
    says(first, "leaving 16")
    button(first, "Take 1").click()
    says(first, "leaving 12")
    button(first, "Restart").click()
    win_at_sticks(first)
    for name in ("student-a", "student-b"):
        lessons = tmp_path / "homes" / name / "nimkit-lessons"
        assert (lessons / "02-work-backwards.ipynb").is_file()
        assert not (lessons / "instructors").exists()
