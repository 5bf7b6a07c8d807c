"""Wheels for the browser, packed from what is installed.

So a build needs no network, and the widgets' Python matches their JavaScript.
"""

from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from nimkit.referee.files.disk import visible_files

PACKAGES = ("nimkit", "anywidget", "ipywidgets", "comm", "psygnal")  # which Pyodide lacks
LEFT_OUT = {"lessons", "tests", "nbextension"}  # nimkit's `lessons` holds the solutions
COMPILED = {".so", ".pyd"}  # psygnal's, which has the same code in Python beside them
WHEEL = b"Wheel-Version: 1.0\nGenerator: nimkit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pack(package: str, folder: Path) -> Path:
    """Write the wheel of an installed package into `folder`."""
    installed, spec = distribution(package), find_spec(package)
    assert spec and spec.origin
    home = Path(spec.origin).parent
    files = {}
    for file in visible_files(home):
        name = file.relative_to(home.parent)
        if name.parts[1] not in LEFT_OUT and file.suffix not in COMPILED:
            files[name.as_posix()] = file.read_bytes()
    about = {
        listed.name: listed.read_binary()
        for listed in installed.files or ()
        if listed.name == "METADATA" or listed.name.startswith("LICENSE")
    }
    return write_wheel(folder, f"{package}-{installed.version}", files, about)


def write_wheel(folder: Path, stem: str, files: dict[str, bytes], about: dict[str, bytes]) -> Path:
    """A pure wheel of `files`, with `about` in its dist-info. `stem` is NAME-VERSION."""
    info = f"{stem}.dist-info"
    files = files | {f"{info}/{name}": text for name, text in (about | {"WHEEL": WHEEL}).items()}
    with ZipFile(path := folder / f"{stem}-py3-none-any.whl", "w", ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
        wheel.writestr(f"{info}/RECORD", "".join(f"{name},,\n" for name in files))
    return path
