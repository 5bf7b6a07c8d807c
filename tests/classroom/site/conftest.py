import pytest

from tests.classroom.site.hosting import Visitor, hosted
from tests.classroom.site.pyodide import assemble
from tests.install.conftest import repository, sources  # noqa: F401
from tests.install.environments import install, run
from tests.notebooks.files import TEMPLATE
from tests.widgets.browser.conftest import browser  # noqa: F401


@pytest.fixture(scope="module")
def built(sources, tmp_path_factory):  # noqa: F811
    """A site with a lesson of an instructor's own, built by an installed nimkit."""
    home = tmp_path_factory.mktemp("cours d'été ")
    scripts = install(home / "tools", f"{sources['wheel']}[site]")
    options = ["--lesson", TEMPLATE, "--pyodide", assemble(home)]
    run(scripts / "nimkit", "site", "www/games", *options, cwd=home)
    return home / "www/games"


@pytest.fixture(scope="module")
def student(browser, built):  # noqa: F811
    with hosted(built) as server:
        visitor = Visitor(browser, server)
        visitor.visit()
        yield visitor
        visitor.close()
        assert server.outside == []
