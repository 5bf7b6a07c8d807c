"""Serve a built site from a sub-path on loopback, and visit it with all other requests refused."""

import json
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import nbformat

from tests.widgets.browser.jupyter import NOTEBOOK, PATIENCE, Notebook


class Handler(SimpleHTTPRequestHandler):
    """Plain files. It is the browser's proxy too, and as such it passes nothing on."""

    def do_GET(self):
        return super().do_GET() if self.path.startswith("/") else self.do_CONNECT()

    def do_CONNECT(self):
        if "autofill" not in self.path:  # Chromium's own question, about any page with a field
            self.server.outside.append(self.path)
        self.send_error(403)

    def copyfile(self, source, destination):
        self.server.sent[self.path.partition("?")[0]] = content = source.read()
        destination.write(content)

    def log_message(self, *arguments):
        pass


@contextmanager
def hosted(folder):
    """A server with the site's `url`, the files `sent`, and the requests for `outside`."""
    settings = json.loads((folder / "jupyter-lite.json").read_bytes())
    config = settings["jupyter-config-data"]
    config["exposeAppInBrowser"] = True
    config["settingsOverrides"]["@jupyterlab/notebook-extension:tracker"] = {
        "windowingMode": "none"
    }
    (folder / "jupyter-lite.json").write_text(json.dumps(settings), "utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        server.origin = f"http://127.0.0.1:{server.server_port}"
        server.url, server.sent, server.outside = f"{server.origin}/{folder.name}/", {}, []
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Visitor(Notebook):
    """A student's browser, whose storage lasts from one tab to the next."""

    def __init__(self, browser, server):
        proxy = {"server": server.origin, "bypass": "127.0.0.1"}
        screen = {"viewport": {"width": 1280, "height": 720}, "has_touch": True}
        self.context = browser.new_context(proxy=proxy, **screen)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.server, self.page = server, None

    def new_tab(self):
        """Close the tab, and follow the class's link in a new one."""
        if self.page:
            self.page.close()
        self.page = self.context.new_page()
        self.page.goto(self.server.url)

    def visit(self):
        self.new_tab()
        self.wait_for("00-start-here.ipynb")
        self.wait_until_idle()

    def open(self, path):
        self.command("docmanager:open", {"path": path})
        self.wait_for(path)
        self.wait_until_idle()

    def wait_for(self, path):
        current = "window.jupyterapp?.shell.currentWidget?.context"
        self.page.wait_for_function(
            f"path => {current}?.path === path && {current}.isReady", arg=path
        )

    def cell(self, index):
        return self.page.locator(".jp-Notebook:visible .jp-Cell").nth(index)

    def replace_cells(self, sources):
        """Put these cells in place of all that the notebook has, and run them."""
        script = f"""sources => {{
            const notebook = {NOTEBOOK}.model.sharedModel, old = notebook.cells.length;
            notebook.insertCells(old, sources.map(source => ({{cell_type: "code", source}})));
            notebook.deleteCellRange(0, old);
        }}"""
        self.page.evaluate(script, sources)
        self.command("notebook:run-all-cells")

    def cells(self):
        return nbformat.from_dict(self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells"))

    def close(self):
        self.context.close()
