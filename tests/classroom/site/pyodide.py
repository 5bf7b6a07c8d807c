"""Put together a small Pyodide, from npm's package and the pure wheels that the kernel needs.

Pyodide's build of matplotlib is in no registry, so a stand-in that draws nothing takes its place.
"""

import json
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256

from packaging.utils import canonicalize_name

from nimkit.classroom.site.build import FOR_THE_KERNEL, FROM_PYODIDE
from nimkit.classroom.site.wheels import write_wheel

NO_PLOTS = b"""
import nimkit
class Blank:
    def __getattr__(self, name):
        if name.startswith("_") or name == "figure":
            raise AttributeError(name)
        return lambda *arguments, **keywords: self
    def __repr__(self):
        return "(a plot)"
figure = gca = lambda *arguments, **keywords: Blank()
def __getattr__(name):
    if name.startswith("_"):
        raise AttributeError(name)
    return lambda *arguments, **keywords: None
for name in nimkit.__all__:
    if name.startswith("plot_"):
        setattr(nimkit, name, lambda *arguments, **keywords: "(a plot)")
"""


def assemble(scratch):
    """Make it under `scratch`, and give its folder."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION  # of the `site` extra

    pack = [shutil.which("npm"), "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"]
    subprocess.run(pack, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(next(scratch.glob("pyodide-*.tgz"))) as archive:
        archive.extractall(scratch, filter="data")
    folder = scratch / "package"
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    lock["packages"]["matplotlib"]["depends"] = []
    kept = with_dependencies(lock["packages"], [*FOR_THE_KERNEL, *FROM_PYODIDE])
    pins = [f"{name}=={entry['version']}" for name, entry in kept.items() if name != "matplotlib"]
    pure = ["--only-binary=:all:", "--platform=any", f"--python-version={lock['info']['python']}"]
    download = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", *pure, "-d", folder]
    subprocess.run([*download, *pins], check=True)
    write_stand_in(folder, kept["matplotlib"]["version"])
    for wheel in folder.glob("*.whl"):
        entry = kept[canonicalize_name(wheel.name.partition("-")[0])]
        entry |= {"file_name": wheel.name, "sha256": sha256(wheel.read_bytes()).hexdigest()}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": kept}), "utf-8")
    return folder


def with_dependencies(entries, names):
    kept = {}
    for name in map(canonicalize_name, names):
        kept |= {name: entries[name]} | with_dependencies(entries, entries[name]["depends"])
    return kept


def write_stand_in(folder, version):
    metadata = f"Metadata-Version: 2.1\nName: matplotlib\nVersion: {version}\n"
    files = {"matplotlib/__init__.py": b"", "matplotlib/pyplot.py": NO_PLOTS}
    write_wheel(folder, f"matplotlib-{version}", files, {"METADATA": metadata.encode()})
