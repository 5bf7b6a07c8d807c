import shutil

import pytest

from tests.install.environments import CHECKOUT, UV, run
from tests.widgets.browser.jupyter import chromium

CLUTTER = [
    "stick_from_cell.py",
    "instructors/my_entry.py",
    ".ipynb_checkpoints/00-start-here-checkpoint.ipynb",
]


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The checkout as it stands, committed elsewhere, and littered as by running the lessons."""
    copy = tmp_path_factory.mktemp("repository")
    listed = run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT
    )
    for name in listed.split("\0"):
        if (CHECKOUT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *command, cwd=copy)
    for name in CLUTTER:
        (copy / "notebooks" / name).parent.mkdir(exist_ok=True)
        (copy / "notebooks" / name).touch()
    return copy


@pytest.fixture(scope="session")
def sources(repository, tmp_path_factory):
    """Each thing that nimkit can be installed from."""
    built = tmp_path_factory.mktemp("built")
    run(*UV, "build", "--sdist", "--wheel", "--out-dir", built, cwd=repository)
    return {
        "wheel": next(built.glob("*.whl")),
        "sdist": next(built.glob("*.tar.gz")),
        "git": f"git+{repository.as_uri()}",
    }


@pytest.fixture
def clone(repository, tmp_path):
    run("git", "clone", repository, tmp_path / "cours d'été")
    return tmp_path / "cours d'été"
