"""The file that a cell beginning `%%writefile $name` has written."""

from pathlib import Path

from nimkit.referee.feedback import Feedback, judged


def missing(path: str, name: str) -> Feedback | None:
    """Feedback if there is no such file. `name` is the variable that holds its `path`."""
    # In a new kernel the cell may run before that variable is set, and then it writes to "$name".
    stray, file = Path(f"${name}"), Path(path)
    if stray.is_file() and (not file.exists() or stray.stat().st_mtime > file.stat().st_mtime):
        stray.replace(file)
    if file.exists():
        return None
    cure = f"run the cell whose very first line is `%%writefile ${name}`"
    return judged(False, f"There is no file {path} yet: {cure}.")
