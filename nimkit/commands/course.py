"""`nimkit course`: lay out an nbgrader course from the solved lessons."""

from importlib.util import find_spec
from pathlib import Path

from nimkit.commands import files
from nimkit.commands.submission import read_notebook
from nimkit.games.errors import NimkitError

CONFIG = """\
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "nimkit"

# A cell that runs for longer than this many seconds is stopped, so an endless loop earns 0.
c.Execute.timeout = 30
"""
NEXT_STEPS = """
Next, once for each lesson that you set:
  cd "{folder}"
  nbgrader generate_assignment {lesson}
Then, with the students' notebooks in a folder called downloads:
  nimkit collect downloads
  nbgrader autograde {lesson}
  nbgrader export
The marks are then in grades.csv."""


def course(folder: Path) -> None:
    """Write whatever the course lacks, and say what to run next."""
    solved = files.lessons_folder() / files.INSTRUCTORS
    lessons = [path for path in sorted(solved.glob("*.ipynb")) if is_graded(path)]
    if not lessons:
        raise NimkitError(
            f"There are no solved lessons in {solved}: install nimkit from a copy that has them."
        )
    wanted = {Path("source", path.stem, path.name): path.read_bytes() for path in lessons}
    wanted[Path("nbgrader_config.py")] = CONFIG.encode()
    files.make_folder(folder)
    for name, content in wanted.items():
        is_new = files.write_new(folder / name, content)
        print(f"Wrote {folder / name}" if is_new else f"Kept your {folder / name}")
    if not find_spec("nbgrader"):
        print("\nMarking needs nbgrader: run `python -m pip install nbgrader`.")
    print(NEXT_STEPS.format(folder=folder, lesson=lessons[0].stem))


def is_graded(path: Path) -> bool:
    """Has this notebook a cell that earns marks?"""
    try:
        cells = read_notebook(path)[1]["cells"]
    except NimkitError as error:
        raise NimkitError(f"{path} is not a whole notebook: restore it or remove it.") from error
    return any(cell.get("metadata", {}).get("nbgrader", {}).get("grade") for cell in cells)
