"""The files that a lesson reads, from those that lie beside its solved notebook."""

import re
import shutil
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from nimkit.classroom.notebooks.cells import Notebook
from nimkit.classroom.notebooks.runner import run_notebook
from nimkit.referee.files.disk import is_clutter, text_of, visible_files

SECONDS = 60  # for a cell
LINK = r"""(?:\]\(|src=["'])([^)"']+)"""
Files = dict[Path, Path]  # each file, by its name within the lesson's folder


def named_by(notebook: Notebook, folder: Path) -> Files:
    """The files and folders that the notebook's code or links name, or one of its modules does."""
    texts = [
        cell.source if cell.cell_type == "code" else " ".join(re.findall(LINK, cell.source))
        for cell in notebook.cells
    ]
    entries = [each for each in folder.iterdir() if not is_clutter(each.name)]
    found: Files = {}
    for text in texts:  # the loop adds the modules that it finds
        for entry in [each for each in entries if _is_named(each, text)]:
            entries.remove(entry)
            files = visible_files(entry) if entry.is_dir() else [entry]
            files = [file for file in files if file.is_file() and file.suffix != ".ipynb"]
            found |= {file.relative_to(folder): file for file in files}
            texts += [text_of(file.read_bytes()) for file in files if file.suffix == ".py"]
    return found


def _is_named(entry: Path, code: str) -> bool:
    stem, suffix = re.escape(entry.stem), re.escape(entry.suffix)
    ways = [rf"""['"/]{stem}['"/\\]"""]
    if entry.suffix:
        ways += [rf"(?<![\w-]){stem}{suffix}\b"]
        for quoted in re.findall(rf"""['"/]([^'"/\n]*{suffix})['"]""", code):
            if fnmatch(entry.name, re.sub(r"{.*?}", "*", quoted)):  # as "*.csv" or f"pile{n}.txt"
                return True
    if entry.suffix in ("", ".py") and entry.name != "nimkit":
        ways += [rf"\b(from|import|import .*,) +{stem}\b"]
    return any(re.search(way, code) for way in ways)


def run_with(notebook: Notebook, files: Files) -> Files:
    """Run it among copies of `files`, so that it can harm none, and give those that it left alone.

    A file that a solved lesson writes may hold an answer, so it must not go with students' work.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copied = {}
        for name, file in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            copied[name] = Path(shutil.copy2(file, Path(folder, name))).stat().st_mtime_ns
        run_notebook(notebook, Path(folder), SECONDS)
        kept = [name for name in files if Path(folder, name).exists()]
        return {
            name: files[name]
            for name in kept
            if Path(folder, name).stat().st_mtime_ns == copied[name]
        }
