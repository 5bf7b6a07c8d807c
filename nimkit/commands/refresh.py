"""`python -m nimkit.commands.refresh [PREFIX ...]`: run the lessons, and save their outputs.

It is for whoever changes a lesson in a copy of the repository. The solved notebooks in
notebooks/instructors/ are the source, and the students' are made from them as by `nimkit release`.
"""

import sys
from pathlib import Path

from nimkit.classroom.lessons import INSTRUCTORS, UNMARKED, lessons_folder
from nimkit.classroom.notebooks.cells import Notebook, as_bytes, errors_in, read_notebook
from nimkit.classroom.notebooks.solved import Lesson
from nimkit.classroom.releasing.release import for_students, with_outputs


def refresh(prefixes: tuple[str, ...]) -> None:
    import matplotlib.font_manager  # noqa: F401  (building the font cache would print a warning)

    folder = lessons_folder()
    solved = folder / INSTRUCTORS
    unmarked = [folder / name for name in UNMARKED]
    for path in [*sorted(solved.glob("*.ipynb")), *solved.glob("your-own/*.ipynb"), *unmarked]:
        if path.name.startswith(prefixes or ""):
            _save(with_outputs(read_notebook(path.read_bytes()), {}), path)
            if path.parent == solved and path.stem != "demonstrations":
                _save(for_students(Lesson(path), {}), folder / path.name)


def _save(notebook: Notebook, path: Path) -> None:
    if errors := [error for cell in notebook.cells for error in errors_in(cell)]:
        sys.exit(f"{path.name} fails, with {errors[0]}")
    if not notebook.metadata.nimkit:
        del notebook.metadata["nimkit"]
    path.write_bytes(as_bytes(notebook))
    print("Wrote", path)


if __name__ == "__main__":
    refresh(tuple(sys.argv[1:]))
