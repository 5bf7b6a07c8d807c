"""Start a real Jupyter on loopback, and drive a notebook in it with Chromium."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

GO_ON = "Go on from where I left off"
PATIENCE = 60  # seconds; a busy machine is slow, and no test here is about speed
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
# JupyterLab 4.2 measures a cell's toolbar when the page is next idle, and throws here if the cell
# has been deleted by then, whatever the cell held.
JUPYTERS_OWN_FAULT = "._cellToolbarOverlapsContents ("
expect.set_options(timeout=PATIENCE * 1000)


def find_chromium():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


_launched = []


@contextmanager
def chromium():
    if _launched:  # Playwright cannot start twice in one thread
        yield _launched[0]
        return
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        _launched.append(browser)
        try:
            yield browser
        finally:
            _launched.pop().close()


def free_ports(how_many):
    with ExitStack() as stack:
        held = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(how_many)
        ]
        return [each.getsockname()[1] for each in held]


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            if result := condition():
                return result
        except (OSError, ValueError):
            pass
        time.sleep(0.1)
    raise TimeoutError(f"gave up waiting for {what}")


def private_environment(home):
    """Settings, runtime files and workspaces under `home`, and none of the user's own."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    for plugin, values in SETTINGS.items():
        path = home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    return os.environ | {name: str(home / name) for name in names}


@contextmanager
def running(command, home, cwd=None, environment=None):
    """A process with its output in `home`, stopped at the end."""
    home.mkdir(parents=True, exist_ok=True)
    with (home / "log").open("wb") as log:
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=cwd,
            env=private_environment(home) | (environment or {}),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()


class Server:
    def __init__(self, url, token, folder):
        self.url, self.token, self.folder = url, token, Path(folder)

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}api/{path}", headers=headers, method=method)
        with urllib.request.urlopen(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")


@contextmanager
def serve(home, folder, command=(sys.executable, "-m", "jupyterlab"), environment=None):
    [port] = free_ports(1)  # given port 0, Binder's version of Jupyter never says which it chose
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"]
    options += ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    with running([*command, *options], home, folder, environment):

        def details():
            for path in (home / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json"):
                return json.loads(path.read_text(encoding="utf-8"))

        found = wait_for(details, "Jupyter to start")
        server = Server(found["url"], found["token"], found["root_dir"])
        wait_for(lambda: server.api("status"), "Jupyter to answer")
        yield server


def wait_until_idle(page):
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(
        f"{kernel}?.connectionStatus === 'connected' && {kernel}?.status === 'idle'",
        timeout=PATIENCE * 1000,
    )


class Notebook:
    """One notebook in one tab. `errors` and `requests` collect what the page did."""

    def __init__(self, browser, server, name=None, app="lab", **context):
        self.server, self.name = server, name or f"{secrets.token_hex(4)}.ipynb"
        if name is None:
            cells = [nbformat.v4.new_code_cell("import nimkit as nk")]
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            empty = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
            nbformat.write(empty, server.folder / self.name)
        context = {"viewport": {"width": 1280, "height": 720}} | context
        self.page = browser.new_context(**context).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.errors, self.requests = [], []
        self.page.on("pageerror", self.note_error)
        self.page.on("console", self.note_failed_redraw)
        self.page.on("request", lambda request: self.requests.append(request.url))
        place = f"lab/workspaces/{secrets.token_hex(4)}/tree" if app == "lab" else "notebooks"
        self.address = f"{server.url}{place}/{self.name}?token={server.token}"
        self.page.goto(self.address)
        self.wait_until_idle()
        if app == "lab":
            self.page.evaluate("window.jupyterapp.shell.collapseLeft()")
        if name is None:
            self.command("notebook:run-all-cells")
        self.errors.clear()  # what Jupyter does as it starts is not ours to judge

    def note_error(self, error):
        if JUPYTERS_OWN_FAULT not in (error.stack or ""):
            self.errors.append(error.stack or error.message)

    def note_failed_redraw(self, message):
        """ipywidgets catches what a widget throws as it redraws, and only logs it."""
        if message.text.startswith("Error setting state"):
            self.errors.append(message.text)

    def wait_until_idle(self):
        wait_until_idle(self.page)

    def command(self, name, arguments=None, wait=True):
        # Playwright would wait for ever on a command that opens a dialog.
        script = """([name, args, wait, patience]) => new Promise((done, fail) => {
            window.jupyterapp.commands.execute(name, args).then(() => done(), fail);
            const dialog = () => document.querySelector(".jp-Dialog")?.innerText ?? "no dialog";
            if (wait) setTimeout(() => fail(Error(`${name} hangs: ${dialog()}`)), patience);
            else done();
        })"""
        self.page.evaluate(script, [name, arguments or {}, wait, PATIENCE * 2000])

    def save(self):
        save(self.page)

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def select(self, index):
        self.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {index}")
        self.page.evaluate(f"{NOTEBOOK}.content.deselectAll()")

    def run(self, code, wait=True):
        """Run `code` in a new last cell, and give that cell's output."""
        index = self.page.evaluate(
            f"""source => {{
                const cells = {NOTEBOOK}.model.sharedModel;
                cells.addCell({{cell_type: "code", source}});
                return cells.cells.length - 1;
            }}""",
            code,
        )
        self.select(index)
        self.command("notebook:run-cell", wait=wait)
        return self.cell(index).locator(".jp-OutputArea")

    def show(self, code):
        """Run `code`, and give the widget that it shows."""
        output = self.run(code)
        expect(
            output.locator(".nk [role=status], [data-mime-type$='stderr']").first
        ).to_be_visible()
        assert output.locator(".nk").count(), output.inner_text()
        return output.locator(".nk")

    def value(self, expression):
        """What Python prints for `expression`."""
        output = self.run(f"print({expression})")
        expect(output).not_to_be_empty()
        return output.inner_text().strip()

    def clear(self):
        """Delete every cell but the first."""
        cells = f"{NOTEBOOK}.model.sharedModel"
        self.page.evaluate(f"{cells}.deleteCellRange(1, {cells}.cells.length)")

    def theme(self, name):
        light = str(name == "Light").lower()
        if self.page.locator("body").get_attribute("data-jp-theme-light") != light:
            self.command("apputils:change-theme", {"theme": f"JupyterLab {name}"})
            expect(self.page.locator("body")).to_have_attribute("data-jp-theme-light", light)
            expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def close(self):
        self.page.context.close()
        for session in self.server.api("sessions"):
            if session["path"] == self.name:
                self.server.api(f"sessions/{session['id']}", "DELETE")


def run_start_notebook(page):
    """Run the start notebook, open in `page`, and give its board of 21 sticks."""
    expect(page.locator(".jp-Notebook")).to_contain_text("nk.play(nk.Sticks(21)")
    wait_until_idle(page)
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
    expect(page.locator("[data-mime-type$='stderr']")).to_have_count(0)
    return page.locator(".nk").first


def save(page):
    """Save now. If that crosses an autosave, Jupyter asks about its own file, and we say yes."""
    page.evaluate(f"""async () => {{
        {NOTEBOOK}.model.dirty = false; // so that no autosave begins
        const overwrite = () => document.querySelector(".jp-Dialog .jp-mod-warn")?.click();
        const watching = setInterval(overwrite, 200);
        await {NOTEBOOK}.context.save().finally(() => clearInterval(watching));
    }}""")


def reload_and_go_on(page):
    """Save and reload the start notebook, run it again, and take up its game of sticks."""
    save(page)
    page.reload()
    expect(page.locator(".jp-Notebook")).to_contain_text("This is a still picture.")
    button(run_start_notebook(page), GO_ON).click()


def button(view, name):
    return view.get_by_role("button", name=name, exact=True)


def cell(view, number):
    return view.locator(f"button[aria-label^='Cell {number},']")


def square(view, row, column):
    return view.locator(f"button[aria-label^='Row {row}, column {column},']")


def inside(inner, outer):
    """Both are measured at one instant, since the notebook may be scrolling."""
    script = """(...both) => {
        const [a, b] = both.map(each => each.getBoundingClientRect());
        return Math.min(a.left - b.left, a.top - b.top, b.right - a.right, b.bottom - a.bottom);
    }"""
    return inner.evaluate(script, outer.element_handle()) >= -1


def says(view, text):
    expect(view.get_by_role("status")).to_contain_text(text)


def win_at_sticks(view):
    """Play a board of 21 sticks, against mod4 or perfect, to the end."""
    pile = 21
    while pile:
        expect(view.get_by_role("img")).to_have_attribute(
            "aria-label", re.compile(f"^{pile} stick")
        )
        button(view, f"Take {pile % 4}").click()
        if pile := pile - pile % 4:
            says(view, re.compile(rf"leaving ({pile - 1}|{pile - 2}|{pile - 3})\. Your turn"))
            pile = int(re.search(r"leaving (\d+)", view.get_by_role("status").inner_text())[1])
    says(view, "You win!")
