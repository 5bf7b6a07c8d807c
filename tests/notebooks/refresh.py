"""`python -m tests.notebooks.refresh [PREFIX ...]`: run the notebooks, and save their outputs.

The solved notebooks in notebooks/instructors/ are the source; this writes the students' too.
Cell tags: "instructor" is left out for students; "reveal" answers a prediction, so students get
no saved output; "live" shows plain ipywidgets, which have no still picture.
"""

import copy
import os
import re
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
SOLVED = [p for p in sorted(NOTEBOOKS.glob("instructors/*.ipynb")) if p.stem != "demonstrations"]
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION$\n?", re.M | re.S)
HIDDEN_TESTS = re.compile(r"^### BEGIN HIDDEN TESTS\n.*?### END HIDDEN TESTS$\n?", re.M | re.S)


def read(path):
    return nbformat.read(path, as_version=4)


def tags(cell):
    return set(cell.metadata.get("tags", ()))


def for_students(solved):
    """The notebook without its solutions, hidden tests and instructor's cells."""
    notebook = copy.deepcopy(solved)
    notebook.cells = [cell for cell in notebook.cells if "instructor" not in tags(cell)]
    for cell in notebook.cells:

        def stub(found, cell=cell):
            if cell.cell_type == "markdown":
                return "*Double-click here, and write your answer.*\n"
            if found[1]:
                return f"{found[1]}raise NotImplementedError  # replace this line with your code\n"
            return "# Write your program here.\n" * cell.source.startswith("%%writefile")

        cell.source = HIDDEN_TESTS.sub("", SOLUTION.sub(stub, cell.source)).rstrip("\n")
    return notebook


def run_and_save(notebook, path, unsaved):
    with tempfile.TemporaryDirectory() as folder:
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, timeout=60, record_timing=False, resources=resources).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = {"name": "python"}
    for cell in notebook.cells:
        if tags(cell) & unsaved:
            cell.outputs, cell.execution_count = [], None
        for output in cell.get("outputs", ()):
            tidy(output)
        if cell.get("outputs"):
            cell.outputs = joined_streams(cell.outputs)
    nbformat.write(notebook, path)
    print("Wrote", path.relative_to(NOTEBOOKS.parent))


def tidy(output):
    data = output.get("data", {})
    # A saved widget shows as an error once its kernel has gone; its still picture stays.
    data.pop("application/vnd.jupyter.widget-view+json", None)


def joined_streams(outputs):
    """Where the kernel happens to split printed text would otherwise show in every diff."""
    joined = outputs[:1]
    for output in outputs[1:]:
        if output.get("name") and output.get("name") == joined[-1].get("name"):
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined


def main(prefixes):
    os.environ["NIMKIT_PROGRESS"] = "0"
    import matplotlib.font_manager  # noqa: F401  (building the font cache would print a warning)

    others = [NOTEBOOKS / "00-start-here.ipynb", NOTEBOOKS / "instructors/demonstrations.ipynb"]
    for path in SOLVED + others:
        if path.name.startswith(tuple(prefixes) or ""):
            run_and_save(read(path), path, {"live"})
            if path in SOLVED:
                run_and_save(for_students(read(path)), NOTEBOOKS / path.name, {"live", "reveal"})


if __name__ == "__main__":
    main(sys.argv[1:])
