"""`python -m tests.notebooks.refresh [PREFIX ...]`: run the notebooks, and save their outputs.

The solved notebooks in notebooks/instructors/ are the source; the students' are made from them
by the code behind `nimkit release`.
"""

import sys
from pathlib import Path

import nbformat

from nimkit.classroom.cells import as_bytes, read_notebook
from nimkit.classroom.release import for_students, with_outputs
from nimkit.classroom.solved import Lesson

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
SOLVED = [p for p in sorted(NOTEBOOKS.glob("instructors/*.ipynb")) if p.stem != "demonstrations"]
TEMPLATE = NOTEBOOKS / "instructors/your-own/template.ipynb"


def read(path):
    return nbformat.read(path, as_version=4)


def save(notebook, path):
    errors = [
        each for cell in notebook.cells for each in cell.get("outputs", ()) if "ename" in each
    ]
    assert not errors, f"{path.name}: {errors[0].ename}: {errors[0].evalue}"
    if not notebook.metadata.nimkit:
        del notebook.metadata["nimkit"]
    path.write_bytes(as_bytes(notebook))
    print("Wrote", path.relative_to(NOTEBOOKS.parent))


def main(prefixes):
    import matplotlib.font_manager  # noqa: F401  (building the font cache would print a warning)

    others = [NOTEBOOKS / "00-start-here.ipynb", NOTEBOOKS / "instructors/demonstrations.ipynb"]
    for path in [*SOLVED, *others, TEMPLATE]:
        if path.name.startswith(tuple(prefixes) or ""):
            save(with_outputs(read_notebook(path.read_bytes()), {}), path)
            if path in SOLVED:
                save(for_students(Lesson(path), {}), NOTEBOOKS / path.name)


if __name__ == "__main__":
    main(sys.argv[1:])
