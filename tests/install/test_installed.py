"""Installed away from the checkout, in a folder with spaces and accents."""

import urllib.error

import pytest
from pypdf import PdfReader

from tests.install.environments import install, run, win_on_the_first_page
from tests.widgets.browser.jupyter import Server, serve

pytestmark = pytest.mark.deployment
consoles = pytest.mark.parametrize("encoding", ["utf-8", "ascii"])


@pytest.fixture(
    scope="module", params=["wheel", "git", pytest.param("sdist", marks=pytest.mark.thorough)]
)
def scripts(request, sources, tmp_path_factory):
    return install(tmp_path_factory.mktemp("mes outils à moi "), sources[request.param])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "cours d'été").mkdir()
    return tmp_path / "cours d'été"


def test_the_lab_needs_its_token_and_a_game_is_won(scripts, folder, browser, tmp_path):
    with serve(tmp_path / "home", folder, [scripts / "nimkit", "lab", "mes leçons"]) as server:
        assert server.folder.samefile(folder / "mes leçons")
        assert not (server.folder / "instructors").exists()
        with pytest.raises(urllib.error.HTTPError, match="403"):
            Server(server.url, "wrong", folder).api("contents")
        win_on_the_first_page(browser, server)


@consoles
@pytest.mark.parametrize(
    ("command", "answers", "ending"),
    [
        ("stick", ["10", "u", "2", "3", "3"], "You win"),
        ("tictactoe", ["x", "0 0", "1 0", "0 1", "1 1", "0 2", "quit"], "(X) wins"),
    ],
)
def test_a_game_in_a_terminal(scripts, folder, encoding, command, answers, ending):
    console = {"PYTHONIOENCODING": encoding}
    typed = "\n".join(["é²", *answers, ""])
    assert ending in run(scripts / command, cwd=folder, typed=typed, environment=console)


@consoles
def test_a_worksheet(scripts, folder, encoding):
    command = [scripts / "nimkit", "worksheet", "sticks", "--out", "fiche élève.pdf"]
    run(*command, cwd=folder, environment={"PYTHONIOENCODING": encoding})
    assert "stick" in PdfReader(folder / "fiche élève.pdf").pages[0].extract_text().lower()
    assert len(list(folder.glob("*.pdf"))) == 2  # with its answer key
