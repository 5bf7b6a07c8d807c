"""The instructor's commands. `course` and `collect` are for using nbgrader by hand."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from nimkit.classroom.marking import collect as collecting
from nimkit.classroom.marking.course import Course
from nimkit.classroom.marking.notices import doubts_about_owners
from nimkit.classroom.releasing.release import release as write_release
from nimkit.core.errors import NimkitError

NO_NBGRADER = f'Marking needs nbgrader: run `"{sys.executable}" -m pip install nbgrader`.'
LITE = "jupyterlite-pyodide-kernel~=0.8.8"
NO_LITE = f'The site needs JupyterLite: run `"{sys.executable}" -m pip install "{LITE}"`.'
NEXT_STEPS = """
With the students' notebooks in a folder or zip called downloads, `nimkit mark downloads --into
"{folder}"` does the rest. Or, with nbgrader itself:
  cd "{folder}"
  nbgrader generate_assignment {lesson}
  nimkit collect downloads
  nbgrader autograde {lesson}
  nbgrader export"""


def mark(
    downloads: Path, into: Path | None, lesson: list[Path] | None, class_list: Path | None
) -> int:
    """Mark into a course: by default this folder if it is one, or else `course` within it."""
    if not find_spec("nbgrader"):
        raise NimkitError(NO_NBGRADER)
    from nimkit.classroom.marking.mark import mark

    in_one = any(Path(name).exists() for name in ("nbgrader_config.py", "gradebook.db"))
    folder = into or Path("." if in_one else "course")
    return 0 if mark(downloads, folder, lesson or [], class_list) else 1


def release(solved: Path, out: Path | None) -> None:
    print(*write_release(solved, out), sep="\n")


def site(folder: Path, lesson: list[Path] | None, pyodide: Path | None) -> None:
    if not find_spec("jupyterlite_pyodide_kernel"):
        raise NimkitError(NO_LITE)
    from nimkit.classroom.site.build import build_site

    for line in build_site(folder, lesson or [], pyodide):
        print(line)
    print(f"Built the site in {folder}. Put all of it on a web server with https.")
    print(f'To try it first, run `"{sys.executable}" -m http.server -b 127.0.0.1 -d "{folder}"`.')


def course(folder: Path) -> None:
    """Write whatever the course lacks, and say what to run next."""
    written = Course(folder).lay_out()
    for path, is_new in written.items():
        print(f"Wrote {path}" if is_new else f"Kept your {path}")
    if not find_spec("nbgrader"):
        print(f"\n{NO_NBGRADER}")
    print(NEXT_STEPS.format(folder=folder, lesson=next(iter(written)).stem))


def collect(heap: Path, into: Path) -> int:
    """Copy and repair the submissions, and replace none."""
    course = Course(into)
    lists = collecting.collect(heap, collecting.handed_in(heap, course), course, replace=False)
    collecting.show(lists)
    for (student, lesson), doubts in doubts_about_owners(course).items():
        for doubt in doubts + course.records[student, lesson].doubts:
            print(f"Look at {student} ({lesson}): {doubt}")
    print(f"Nothing was overwritten, and your downloads are still in {heap}.")
    return 0 if any(lines for title, lines in lists.items() if title != collecting.UNPLACED) else 1


def worksheet(kind: str, out: Path | None, **options: Any) -> None:
    from nimkit.classroom.worksheets.printing import write_worksheets  # it loads matplotlib

    sheet, key = write_worksheets(kind, out or Path(f"{kind}.pdf"), **options)
    print(f"Wrote the worksheet to {sheet} and its answer key to {key}.")
