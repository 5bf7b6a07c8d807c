"""Sort the downloads into a course's folders, and account for every file."""

import shutil
from pathlib import Path

from nimkit.classroom.marking.attempts import SURE, latest_of
from nimkit.classroom.marking.course import Course, RegisterEntry
from nimkit.classroom.marking.identity import (
    Submission,
    add_student,
    by_student,
    lessons_by_heading,
    may_be_a_notebook,
    read_submission,
)
from nimkit.classroom.marking.repair import Repair
from nimkit.core.errors import NimkitError
from nimkit.core.support.prose import listing
from nimkit.referee.files import disk
from nimkit.referee.files.downloads import Download, read_downloads

COPIED, THERE, REPAIRED = "Copied", "Already collected", "Repaired in the copy"
DUPLICATES, UNPLACED = "Duplicates, not copied", "Could not place"
Lists = dict[str, list[str]]


def handed_in(source: Path, course: Course) -> list[Download]:
    """The files in a folder or a zip."""
    skipped = None if course.owns(source) else course.owns
    if not (downloads := read_downloads(source, may_be_a_notebook, skipped)):
        raise NimkitError(f"{source} holds no downloads: put the students' notebooks in it.")
    return downloads


def collect(downloads: list[Download], course: Course, *, replace: bool) -> Lists:
    """Copy each student's newest version of each lesson, over an older one only if `replace`."""
    lists: Lists = {title: [] for title in (COPIED, THERE, REPAIRED, DUPLICATES, UNPLACED)}
    by_heading, submissions = lessons_by_heading(course), []
    disk.make_folder(course.folder)
    for download in downloads:
        try:
            submissions.append(read_submission(download, course, by_heading))
        except Exception as error:  # whatever is wrong with one submission, the rest go on
            lists[UNPLACED] += [f"{download.name}: {error}"]
    students = by_student(submissions, course)
    course.save()  # before any folder is made, so that each is known to be its student's
    try:
        for (student, lesson), copies in students.items():
            try:
                _collect_one(course, student, lesson, copies, replace, lists)
            except Exception as error:
                why = disk.reason(error) if isinstance(error, OSError) else error
                lists[UNPLACED] += [f"{each.download.name}: {why}" for each in copies]
    finally:
        course.save()
    return lists


def _collect_one(
    course: Course, student: str, lesson: str, copies: list[Submission], replace: bool, lists: Lists
) -> None:
    place = course.place("submitted", student, lesson)
    record = course.records.setdefault((student, lesson), RegisterEntry())
    there = place.read_bytes() if place.exists() else None
    latest, left = latest_of(copies, record.seen)
    taken = [each for each in copies if record.digest == each.digest or there == each.content]
    newest = next((each for each in latest if each in taken), latest[0])
    rivals = [each for each in latest if each is not newest]
    rows = [row for each in rivals for row in course.students_with(f"{student} {each.digest}")]
    is_absent = not any(course.place("submitted", row, lesson).exists() for row in [student, *rows])
    is_news = (newest.upload, newest.digest not in record.seen) > (record.upload, False)
    if is_absent or (replace and is_news and newest not in taken and not newest.is_blank):
        _place(course, student, newest, lists)
        for rival in rivals:
            _place_apart(course, student, rival, newest, lists)
    elif newest in taken:
        lists[THERE] += [f"{each.download.name}: for {student}" for each in latest]
    else:
        lists[THERE] += [f"{each.download.name}: for {student}" for each in taken[:1]]
        lists[DUPLICATES] += [
            f"{each.download.name}: a different version is already at "
            f"{place.relative_to(course.folder)}; to use this one, move that away"
            for each in copies
            if each not in taken[:1]
        ]
        return
    record.digest, record.upload = newest.digest, max(record.upload, *(c.upload for c in copies))
    record.seen = sorted({*record.seen, *(each.digest for each in copies)})
    for each, why in left.items():
        why = f"for {student}, took {newest.download.name}, which {why}"
        if each.work == newest.work:
            why = f"it is identical to {newest.download.name}"
        lists[DUPLICATES] += [f"{each.download.name}: {why}"]
    if unsure := [each for each in left if left[each] not in SURE and each.work != newest.work]:
        doubt = (
            f"{newest.download.name} was taken, and not "
            f"{listing([each.download.name for each in unsure])}, since it {left[unsure[0]]}. "
            "If the other should count, move this one out of submitted/ and mark the other alone. "
            "If it is another student's, change the student_name in it and mark again."
        )
        record.doubts += [doubt] if doubt not in record.doubts else []


def _place_apart(
    course: Course, student: str, rival: Submission, newest: Submission, lists: Lists
) -> None:
    """Give an attempt that may be the latest a row of its own, and ask which should count."""
    about = {"name": course.name(student), "key": f"{student} {rival.digest}"}
    [row] = course.students_with(about["key"]) or [add_student(student, about, course)]
    _place(course, row, rival, lists).doubts += [
        f"Nothing tells whether this, {rival.download.name}, or {student}'s "
        f"{newest.download.name} is the later, so each is marked. Which should count? Delete the "
        f"other's folder, submitted/{row}/{rival.lesson} or submitted/{student}/{rival.lesson}, "
        "and mark again. If it is another student's, keep both."
    ]


def _place(course: Course, student: str, submission: Submission, lists: Lists) -> RegisterEntry:
    """Put a repaired copy in place. What was there, with its marks, is moved to earlier/."""
    record = course.records.setdefault((student, submission.lesson), RegisterEntry())
    repairs: list[str] = []
    doubts: list[str] = []
    content = submission.content
    if lesson := course.lesson(submission.lesson):
        repair = Repair(content, lesson)
        content, repairs, doubts = repair.content, repair.made, repair.doubts
    if submission.owner and submission.misnamed:
        doubts += [
            f"It was handed in by {submission.owner.name}, but names {submission.typed_name}."
        ]
    if submission.owner and submission.owner.late:
        doubts += ["Canvas calls it late. No marks were taken off for that."]
    if not submission.typed_name:
        repairs += ["it has no name inside, so its file's name was used"]
    steps = ("autograded", "feedback", "submitted")
    places = {step: course.place(step, student, submission.lesson) for step in steps}
    if any(place.exists() for place in places.values()):
        archive = course.archive(student, submission.lesson)
        # With its autograded folder gone, `nbgrader autograde` marks it again too.
        for step in ("autograded", "feedback"):
            if places[step].exists():
                shutil.move(places[step].parent, archive / step)
        if places["submitted"].exists():
            shutil.move(places["submitted"], archive)
        kept = archive.relative_to(course.folder).as_posix()
        doubts += [f"It replaces {record.file or 'an earlier version'}, now in {kept}."]
        if not submission.owner:
            doubts[-1] += (
                " If they are two students, give them different names, and mark both again."
            )
    disk.write_new(places["submitted"], content)
    record.file, record.digest, record.marked = str(submission.download.name), submission.digest, ""
    record.repairs, record.doubts, record.mishaps = repairs, doubts, []
    lists[COPIED] += [f"{record.file}: {places['submitted'].relative_to(course.folder)}"]
    lists[REPAIRED] += [f"{record.file}: {each}" for each in repairs]
    return record


def show(lists: Lists, briefly: tuple[str, ...] = ()) -> None:
    """Print each list that has anything in it; of some, only how much."""
    for title, lines in lists.items():
        if lines and title in briefly:
            print(f"{title}: {len(lines)}", flush=True)
        elif lines:
            print(f"{title} ({len(lines)}):", *lines, sep="\n  ", flush=True)
