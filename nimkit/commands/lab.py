"""`nimkit lab`: copy the lessons to a folder of your own, and open them in JupyterLab."""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

from nimkit.classroom.lessons import SETTINGS, START, shipped_files
from nimkit.core.errors import NimkitError
from nimkit.core.support.prose import count
from nimkit.referee.files import disk

DEFAULT_FOLDER = "nimkit-lessons"
# JupyterLab's options that take no value, so that a word after one of them is our folder.
SWITCHES = {
    *("--allow-root", "--autoreload", "--collaborative", "--core-mode", "--custom-css"),
    *("--debug", "--dev-mode", "--expose-app-in-browser", "--no-browser", "--watch", "-y"),
}


def lab(arguments: list[str], *, instructor: bool) -> int:
    """Copy what is missing, then hand over to JupyterLab."""
    folder, options = split_arguments(arguments)
    copy_lessons(folder, instructor=instructor)
    print(f"Opening {START} in JupyterLab. To stop it, press Ctrl-C twice here.", flush=True)
    # JupyterLab's terminals open where it was started, and the homework is run in one.
    place = Path() if any(map(names_a_relative_path, options)) else folder
    return hand_over(jupyter_command(folder, options), os.environ | jupyter_environment(), place)


def jupyter_environment() -> dict[str, str]:
    """The variables that give one run of Jupyter our settings, and our commands in its terminals.

    No file of the user's is changed, and what they choose in JupyterLab's settings still wins.
    """
    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    commands = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    return {
        "JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, settings)),
        "PATH": os.pathsep.join(commands),
    }


def names_a_relative_path(option: str) -> bool:
    """Would this option, such as --config=mine.py, lose its file if we changed folder?"""
    value = option.partition("=")[2] or option
    return not Path(value).is_absolute() and os.path.lexists(value)


def split_arguments(arguments: list[str]) -> tuple[Path, list[str]]:
    """Our folder, and JupyterLab's options.

    >>> folder, options = split_arguments(["--port", "9999", "--no-browser", "mine"])
    >>> folder.name, options
    ('mine', ['--port', '9999', '--no-browser'])
    """
    folders, options, value_is_due = [], [], False
    for word in arguments:
        if word.startswith("-") or value_is_due:
            options.append(word)
        else:
            folders.append(word)
        value_is_due = word.startswith("-") and "=" not in word and word not in SWITCHES
    if len(folders) > 1:
        raise NimkitError(
            f'Give one folder, in quotes if its name has spaces: nimkit lab "{" ".join(folders)}".'
        )
    return disk.read_path(folders[0] if folders else DEFAULT_FOLDER), options


def copy_lessons(folder: Path, *, instructor: bool) -> None:
    """Copy each lesson that `folder` lacks, and say what was done."""
    shipped = shipped_files(instructor=instructor)
    disk.make_folder(folder)
    copied = sum(disk.write_new(folder / name, shipped[name].read_bytes()) for name in shipped)
    print(f"Copied {count(copied, 'file')} to {folder.resolve()}.")
    if kept := len(shipped) - copied:
        print(f"Kept {count(kept, 'file')} already there. For a fresh copy, rename yours first.")


def jupyter_command(folder: Path, options: list[str]) -> list[str]:
    """The command for the JupyterLab of this very Python."""
    ours = [f"--ServerApp.root_dir={folder.resolve()}", f"--LabApp.default_url=/lab/tree/{START}"]
    if sys.platform != "win32" and os.geteuid() == 0:
        ours.append("--allow-root")  # in a container everyone is root
    # Jupyter refuses an option that is given twice, so the user's takes the place of ours.
    given = {word.partition("=")[0] for word in options}
    if "--notebook-dir" in given:
        given.add("--ServerApp.root_dir")
    ours = [word for word in ours if word.partition("=")[0] not in given]
    # -P: a student's own random.py in the current folder must not be taken for Python's.
    return [sys.executable, "-P", "-m", "jupyterlab", *ours, *options]


def hand_over(command: list[str], environment: dict[str, str], folder: Path) -> int:
    """Let `command` take our place, in `folder`, so that Ctrl-C is its to answer."""
    os.chdir(folder)
    if sys.platform != "win32":
        os.execve(command[0], command, environment)
    signal.signal(signal.SIGINT, lambda *_: None)  # on Windows we can only wait beside it
    return subprocess.call(command, env=environment)
