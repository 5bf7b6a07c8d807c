"""`nimkit collect`: sort a heap of downloaded notebooks into nbgrader's folders."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from nimkit.commands import files
from nimkit.commands.console import reason
from nimkit.commands.submission import Submission, heading_of, read_notebook, read_submission
from nimkit.games.errors import NimkitError

NBGRADER_FOLDERS = ("source", "release", "submitted", "autograded", "feedback")
NBGRADER_FILES = ("nbgrader_config.py", "gradebook.db", "grades.csv")
COPIED, THERE = "Copied", "Already collected"
DUPLICATES, UNPLACED = "Duplicates, not copied", "Could not place"


def collect(heap: Path, course: Path) -> int:
    """Copy each student's newest version of each lesson, and account for every file."""
    paths = handed_in(heap, course)
    files.make_folder(course)
    headings = lessons_by_heading(course)
    lists: dict[str, list[str]] = {COPIED: [], THERE: [], DUPLICATES: [], UNPLACED: []}
    versions = defaultdict(list)

    def note(title: str, path: Path, remark: str) -> None:
        lists[title].append(f"  {path.relative_to(heap)}: {remark}")

    for path in paths:
        try:
            work = read_submission(path, headings)
            versions[work.student, work.lesson].append(work)
        except (NimkitError, OSError) as error:
            note(UNPLACED, path, trouble(error))

    for (student, lesson), works in sorted(versions.items()):
        place = Path("submitted", student, lesson, f"{lesson}.ipynb")
        works.sort(key=lambda work: (work.saved, download_number(work)), reverse=True)
        try:
            is_new = files.write_new(course / place, works[0].content)
            there = (course / place).read_bytes()
        except (NimkitError, OSError) as error:
            for work in works:
                note(UNPLACED, work.path, trouble(error))
            continue
        taken = next((work for work in works if work.content == there), None)
        for work in works:
            if work is taken:
                note(COPIED if is_new else THERE, work.path, str(place))
            else:
                note(DUPLICATES, work.path, why_left(work, taken, works[0], place, heap))

    for title, lines in lists.items():
        if lines:
            print(f"{title} ({len(lines)}):", *lines, sep="\n")
    print(f"Nothing was overwritten, and your downloads are still in {heap}.")
    return 0 if any(lists[title] for title in (COPIED, THERE, DUPLICATES)) else 1


def handed_in(heap: Path, course: Path) -> list[Path]:
    """The files in the heap. The course may lie inside it, and is no part of it."""
    if not heap.is_dir():
        raise NimkitError(f"{heap} is not a folder: give the folder that holds the downloads.")
    ours = [course.resolve() / name for name in NBGRADER_FOLDERS + NBGRADER_FILES]
    ours = [own for own in ours if not heap.resolve().is_relative_to(own)]
    paths = [
        path
        for path in files.visible_files(heap)
        if not any((path.parent.resolve() / path.name).is_relative_to(own) for own in ours)
    ]
    if not paths:
        raise NimkitError(f"{heap} holds no downloads: put the students' notebooks in it.")
    return paths


def lessons_by_heading(course: Path) -> dict[str, str]:
    """Each heading that names a lesson of ours or of this course, with that lesson."""
    headings = {}
    for path in [*files.lessons_folder().glob("*.ipynb"), *course.glob("source/*/*.ipynb")]:
        with suppress(NimkitError, OSError):
            headings[heading_of(read_notebook(path)[1]) or path.stem] = path.stem
    return headings


def download_number(work: Submission) -> int:
    """The 2 in "lesson (2).ipynb", which is how a browser marks a later download."""
    numbers = re.findall(r"\((\d+)\)", work.path.name)
    return int(numbers[-1]) if numbers else 0


def why_left(
    work: Submission, taken: Submission | None, newest: Submission, place: Path, heap: Path
) -> str:
    """Why another version stands in `place`, and not `work`."""
    if work is newest:
        return f"a different version is already at {place}; to use this one, move that away"
    if taken and work.content == taken.content:
        return f"it is identical to {taken.path.relative_to(heap)}"
    if work.saved < newest.saved:
        why = "was saved later"
    elif download_number(work) < download_number(newest):
        why = "has a higher download number"
    else:
        why = "is just as new and comes first by name"
    rival = newest.path.relative_to(heap)
    if taken is newest:
        return f"for {work.student}, took {rival}, which {why}"
    return f"for {work.student}, {rival} {why}"


def trouble(error: Exception) -> str:
    """An error as a remark in the list."""
    return f"it cannot be read ({reason(error)})" if isinstance(error, OSError) else str(error)
