import os

import pytest

from tests.widgets.browser.jupyter import Notebook, chromium, find_chromium, serve


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        reason = "no Chromium was found: install it, or name the browser in CHROMIUM"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("élèves ")) as started:
        yield started


@pytest.fixture(scope="module")
def shared_notebook(browser, server):
    opened = Notebook(browser, server)
    yield opened
    opened.close()


@pytest.fixture
def notebook(shared_notebook):
    """A notebook in which nimkit is imported. No test may cause a page error or go online."""
    yield shared_notebook
    errors, shared_notebook.errors[:] = list(shared_notebook.errors), []
    shared_notebook.clear()
    local = (shared_notebook.server.url, "data:", "blob:")
    assert errors == []
    assert [url for url in shared_notebook.requests if not url.startswith(local)] == []


@pytest.fixture
def own_notebook(browser, server):
    """For a test that reloads the page or restarts the kernel."""
    opened = Notebook(browser, server)
    yield opened
    opened.close()
