"""Lay out what `jupyter lite build` reads, run it, and put the result in the site's folder."""

import json
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_core.paths import jupyter_path

from nimkit.classroom.lessons import PACKAGE, SETTINGS, START
from nimkit.classroom.site.contents import write_contents
from nimkit.classroom.site.wheels import PACKAGES, pack
from nimkit.core.errors import NimkitError
from nimkit.referee.files.disk import make_folder, write_over

KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
FROM_PYODIDE = ("beautifulsoup4", "matplotlib", "typing-extensions")
FOR_THE_KERNEL = ("micropip", "ipython", "jedi")  # which it loads by itself
RECORD = ".nimkit-site.json"  # each file that we wrote, and its hash
# For tablets, where menus may ignore a tap. These come first, since a narrow toolbar hides its end.
TOOLBAR = [
    {"name": "run", "command": "notebook:run-cell-and-select-next", "label": "Run", "rank": 1},
    {
        "name": "run-all",
        "command": "notebook:run-all-cells",
        "label": "Run all",
        "rank": 2,
        "icon": "ui-components:fast-forward",
    },
    {
        "name": "download",
        "command": "docmanager:download",
        "label": "Download",
        "rank": 3,
        "icon": "ui-components:download",
    },
    {"name": "interrupt", "command": "notebook:interrupt-kernel", "rank": 4},
]


def build_site(folder: Path, lessons: list[Path], pyodide: Path | None) -> list[str]:
    """Build it, or bring it up to date, and give what the instructor should know."""
    earlier = _written_earlier(folder)
    if pyodide:
        _refuse_partial_pyodide(pyodide)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        source = Path(scratch)
        told = write_contents(source / "files", lessons)
        _configure(source, pyodide)
        command = [sys.executable, "-PXutf8", "-m", "jupyterlite_core.app", "build"]
        done = subprocess.run(command, cwd=source, capture_output=True, check=False)
        if done.returncode:
            last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise NimkitError(f"JupyterLite failed ({last_words}): reinstall the `site` extra.")
        _publish(source / "_output", folder, earlier)
    return told


def _refuse_partial_pyodide(folder: Path) -> None:
    """Pyodide's core release lists every package, and holds none."""
    cure = "unpack the full release of Pyodide, not pyodide-core, and give that folder"
    if not (folder / "pyodide.mjs").is_file():
        raise NimkitError(f"{folder} has no pyodide.mjs: {cure}.")
    try:
        packages = json.loads((folder / "pyodide-lock.json").read_bytes())["packages"]
    except (OSError, ValueError, LookupError, TypeError):
        raise NimkitError(f"{folder} has no whole pyodide-lock.json: {cure}.") from None
    needed = [*FROM_PYODIDE, *FOR_THE_KERNEL]
    for name in needed:  # the loop adds what each depends on
        package = packages.get(name.lower().replace("_", "-"))
        if not package or not (folder / package["file_name"]).is_file():
            raise NimkitError(f"{folder} lacks {name}, which the site's Python needs: {cure}.")
        needed += [each for each in package["depends"] if each not in needed]


def _configure(source: Path, pyodide: Path | None) -> None:
    make_folder(source / "pypi")
    wheels = [pack(package, source / "pypi").name for package in PACKAGES]
    # The kernel loads these as it starts. Its addresses begin at extensions/KERNEL/static/.
    packages = [*FROM_PYODIDE, *(f"../../../../pypi/{name}" for name in wheels)]
    kernel = {"loadPyodideOptions": {"packages": packages}}
    site = {"appName": "nimkit", "litePluginSettings": {f"{KERNEL}:kernel": kernel}}
    build = {
        "apps": ["lab"],
        "federated_extensions": [
            *map(_extension, EXTENSIONS),
            str(PACKAGE / "classroom/site/extension"),
        ],
        "no_sourcemaps": True,
        "ignore_contents": [],  # or it would drop a lesson called Untitled, or in lib/
        "ignore_sys_prefix": True,  # the other extensions here may need a server
    }
    _write_json(source / "jupyter-lite.json", {"jupyter-config-data": site})
    _write_json(source / "jupyter_lite_config.json", {"LiteBuildConfig": build})
    _write_json(source / "workspaces/default.jupyterlab-workspace", _opening_on(START))
    settings = json.loads((SETTINGS / "labconfig/default_setting_overrides.json").read_bytes())
    settings["@jupyterlab/notebook-extension:panel"] = {"toolbar": TOOLBAR}
    _write_json(source / "overrides.json", settings)
    if pyodide:
        shutil.copytree(pyodide, source / "static/pyodide")


def _extension(name: str) -> str:
    for place in jupyter_path("labextensions", name):
        if Path(place, "package.json").is_file():
            return place
    raise NimkitError(f"JupyterLab's extension {name} is missing: reinstall the `site` extra.")


def _opening_on(notebook: str) -> dict[str, Any]:
    """The layout of a first visit. Later ones begin where the student left off."""
    tab = f"notebook:{notebook}"
    main = {"dock": {"type": "tab-area", "currentIndex": 0, "widgets": [tab]}, "current": tab}
    layout = {"main": main, "left": {"collapsed": False, "current": "filebrowser"}}
    data = {
        "layout-restorer:data": layout,
        tab: {"data": {"path": notebook, "factory": "Notebook"}},
    }
    return {"data": data, "metadata": {"id": "default"}}


def _write_json(path: Path, value: Any) -> None:
    write_over(path, json.dumps(value, indent=1).encode())


def _written_earlier(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        if folder.is_file() or any(folder.glob("*")):
            raise NimkitError(
                f"{folder} was not made by `nimkit site`, so it is left alone: give a new folder."
            ) from None
    return {}


def _publish(built: Path, folder: Path, earlier: dict[str, str]) -> None:
    """Replace the files of the last build, and no other."""
    files = [each for each in built.rglob("*") if each.is_file()]
    fresh = {each.relative_to(built).as_posix(): _hash(each) for each in files}
    for name in earlier | fresh:
        if (path := folder / name).exists() and _hash(path) not in (
            earlier.get(name),
            fresh.get(name),
        ):
            raise NimkitError(
                f"{path} has been changed, and would be lost: move it away, and add what is your "
                "own with --lesson."
            )
    for name in earlier.keys() - fresh.keys():
        (folder / name).unlink(missing_ok=True)
    _write_json(folder / RECORD, fresh)
    for name in fresh:
        write_over(folder / name, (built / name).read_bytes())


def _hash(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()
