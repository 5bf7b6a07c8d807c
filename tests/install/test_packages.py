"""The wheel and the sdist hold all that is needed, and no litter."""

import re
import tarfile
import zipfile

import pytest

from tests.install.environments import run

pytestmark = pytest.mark.deployment


def committed(repository, *folders):
    return set(run("git", "ls-files", *folders, cwd=repository).splitlines())


def test_the_wheel_holds_the_package_and_the_lessons(sources, repository):
    with zipfile.ZipFile(sources["wheel"]) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    expected = committed(repository, "nimkit", "notebooks")
    assert held == {re.sub("^notebooks/", "nimkit/lessons/", name) for name in expected}
    needed = ["py.typed", "widgets/view.js", "widgets/view.css", "lessons/00-start-here.ipynb"]
    assert held >= {f"nimkit/{name}" for name in needed}


def test_the_sdist_holds_the_tests_and_docs_too(sources, repository):
    with tarfile.open(sources["sdist"]) as sdist:
        held = {name.partition("/")[2] for name in sdist.getnames()}
    expected = committed(repository, "nimkit", "notebooks", "binder", "docs", "tests")
    assert {name for name in held if "/" in name} == expected
