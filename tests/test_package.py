import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import nimkit as nk


def test_importing_loads_only_the_standard_library():
    code = """
import sys
before = set(sys.modules)
import nimkit
nimkit.check(nimkit.Sticks(), nimkit.mod4)._repr_html_()
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*sorted(name for name in loaded - sys.stdlib_module_names if name[0] != "_"))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["nimkit"]


@pytest.mark.parametrize("name", nk.__all__)
def test_every_name_completes_and_has_help(name):
    assert name in dir(nk)
    assert getattr(nk, name).__doc__


def test_every_file_has_a_name_of_its_own():
    names = Counter(path.name for path in Path(nk.__file__).parent.rglob("*.py"))
    assert [name for name, copies in names.items() if copies > 1] == ["__init__.py"]


def test_a_misspelt_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="plot_trees"):
        _ = nk.plot_trees
