"""Sort the downloads into a course's folders, and account for every file."""

import shutil
from collections import defaultdict
from itertools import count
from pathlib import Path
from statistics import multimode

from nimkit.classroom.marking.attempts import SURE, latest_of
from nimkit.classroom.marking.course import Course, RegisterEntry
from nimkit.classroom.marking.identity import Key, as_id, differ
from nimkit.classroom.marking.repair import Repair
from nimkit.classroom.marking.submission import (
    Submission,
    lessons_by_heading,
    may_be_a_notebook,
    read_submission,
)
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


def collect(source: Path, downloads: list[Download], course: Course, *, replace: bool) -> Lists:
    """Copy each student's newest version of each lesson, over an older one only if `replace`."""
    lists: Lists = {title: [] for title in (COPIED, THERE, REPAIRED, DUPLICATES)}
    by_heading, submissions, unplaced = lessons_by_heading(course), [], {}
    disk.make_folder(course.folder)
    for download in downloads:
        try:
            submissions.append(read_submission(download, course, by_heading))
        except Exception as error:  # whatever is wrong with one submission, the rest go on
            unplaced[str(download.name)] = str(error)
    known = {digest for record in course.records.values() for digest in record.seen}
    usual = multimode(each.lesson for each in submissions)
    usual = sorted(set(usual) - {lesson for _, lesson in course.records}) or usual  # to break a tie
    try:
        for copies in _by_owner(submissions, course, lists):
            try:
                _collect_one(copies, course, replace, lists)
            except Exception as error:
                why = disk.reason(error) if isinstance(error, OSError) else str(error)
                unplaced |= {str(each.download.name): why for each in copies}
        course.unplaced.update(source, unplaced, submissions, usual, known)
        files = {str(each.download.name) for each in submissions if each.owner}
        for record in course.records.values():
            if record.file in files:
                record.came_with = usual[0] if len(usual) == 1 else ""
    finally:
        course.save()
    return lists | {UNPLACED: [f"{name}: {why}" for name, why in unplaced.items()]}


def _by_owner(
    submissions: list[Submission], course: Course, lists: Lists
) -> list[list[Submission]]:
    """Each owner's attempts at each lesson.

    A file that comes both from a platform and by itself, byte for byte, is the platform's.
    """
    known = {(record.key, lesson) for (_, lesson), record in course.records.items()}
    for record in (each for each in course.records.values() if not each.owner):
        same = [each for each in submissions if each.owner and each.digest == record.digest]
        if len({each.key for each in same}) == 1 and (same[0].key, same[0].lesson) not in known:
            record.file = str(same[0].download.name)
    owned = {each.digest for each in submissions if each.owner}
    owned |= {record.digest for record in course.records.values() if record.owner}
    copies: dict[tuple[Key, str], list[Submission]] = defaultdict(list)
    for each in submissions:
        if not each.owner and each.digest in owned:
            lists[DUPLICATES] += [f"{each.download.name}: it is identical to a platform's file"]
        else:
            copies[each.key, each.lesson].append(each)
    return [copies[key] for key in sorted(copies)]


def _collect_one(copies: list[Submission], course: Course, replace: bool, lists: Lists) -> None:
    key, lesson = copies[0].key, copies[0].lesson
    theirs = {
        student: record
        for (student, name), record in course.records.items()
        if name == lesson and record.key == key
    }
    rows = [student for student in theirs if course.place("submitted", student, lesson).exists()]
    seen = [digest for record in theirs.values() for digest in (record.digest, *record.seen)]
    latest, left = latest_of(copies, seen)
    taken = {each: row for each in copies for row in rows if theirs[row].digest == each.digest}
    for each, student in taken.items():
        theirs[student].doubts = _repaired(each, course)[2]  # the lesson may have changed since
    newest = next((each for each in latest if each in taken), latest[0])
    last_upload = max((theirs[student].upload for student in rows), default=0)
    is_news = (newest.upload, newest.digest not in seen) > (last_upload, False)
    if not rows or (replace and is_news and newest not in taken and not newest.is_blank):
        # If two rows have this key already, nothing tells which of them it should replace.
        student = rows[0] if len(rows) == 1 else _free_row(newest, course)
        _place(course, student, newest, lists)
        for rival in [each for each in latest if each is not newest and each not in taken]:
            _place(course, _free_row(rival, course), rival, lists)
    else:
        lists[THERE] += [f"{each.download.name}: for {row}" for each, row in taken.items()]
        if not (student := taken.get(newest, "")):
            place = course.place("submitted", rows[0], lesson).relative_to(course.folder)
            why = f"a different version is already at {place}; to use this one, move that away"
            lists[DUPLICATES] += [
                f"{each.download.name}: {'it has no work in it' if each.is_blank else why}"
                for each in copies
                if each not in taken
            ]
            return
        left = {each: why for each, why in left.items() if each not in taken}
    record = course.records[student, lesson]
    record.upload = max(record.upload, *(each.upload for each in copies))
    record.seen = sorted({*record.seen, *(each.digest for each in copies)})
    for each, why in left.items():
        why = f"for {student}, took {newest.download.name}, which {why}"
        if each.work == newest.work:
            why = f"it is identical to {newest.download.name}"
        lists[DUPLICATES] += [f"{each.download.name}: {why}"]
    is_alone = all(each.work == newest.work for each in copies)
    record.choice = "" if is_alone else _doubt_about_choice(newest, left) or record.choice


def _doubt_about_choice(newest: Submission, left: dict[Submission, str]) -> str:
    """What to ask, if an attempt that was left out may be the later, or another student's."""
    unsure = {
        each: why
        for each, why in left.items()
        if each.work != newest.work and (why not in SURE or differ(each.typed, newest.typed))
    }
    if not unsure:
        return ""
    others = [f"{each.download.name} (“{each.typed}”)" for each in unsure]
    cure = "rename its file" if newest.owner else "change the student_name in it"
    return (
        f"{newest.download.name} was taken, and not {listing(others)}, since it "
        f"{next(iter(unsure.values()))}. If that is right, take the other out of the downloads. If "
        f"it is another student's, {cure}. If it should count, move this one out of submitted/ "
        "and mark the other alone."
    )


def _free_row(submission: Submission, course: Course) -> str:
    """A folder of this owner's that lacks the lesson, or else a new one."""
    key, lesson, owner = submission.key, submission.lesson, submission.owner
    for (student, _), record in sorted(course.records.items()):
        is_theirs = record.key == course.records.get((student, lesson), record).key == key
        if is_theirs and not course.place("submitted", student, lesson).exists():
            return str(student)
    wanted = as_id(f"{owner.name[:35]} {owner.id[-50:]}" if owner else submission.typed)
    ids = (f"{wanted[:55]}_{number}" if number > 1 else wanted for number in count(1))
    return next(each for each in ids if each not in course.names)


def _repaired(submission: Submission, course: Course) -> tuple[bytes, list[str], list[str]]:
    """Its copy, the repairs, and the doubts."""
    if not (lesson := course.lesson(submission.lesson)):
        return submission.content, [], []
    repair = Repair(submission.content, lesson)
    return repair.content, repair.made, repair.doubts


def _place(course: Course, student: str, submission: Submission, lists: Lists) -> None:
    """Put a repaired copy in place. What was there, with its marks, is moved to earlier/."""
    record = course.records.get((student, submission.lesson), RegisterEntry())
    content, repairs, doubts = _repaired(submission, course)
    steps = ("autograded", "feedback", "submitted")
    places = {step: course.place(step, student, submission.lesson) for step in steps}
    record.replaces, record.choice = {}, ""
    if any(place.exists() for place in places.values()):
        archive = course.archive(student, submission.lesson)
        # With its autograded folder gone, `nbgrader autograde` marks it again too.
        for step in ("autograded", "feedback"):
            if places[step].exists():
                shutil.move(places[step].parent, archive / step)
        if places["submitted"].exists():
            shutil.move(places["submitted"], archive)
        kept = archive.relative_to(course.folder).as_posix()
        repairs += [f"it replaces {record.file or 'an earlier version'}, now in {kept}"]
        record.replaces = {"folder": kept, "typed": record.typed, "earned": record.earned[-1:]}
    disk.write_new(places["submitted"], content)
    record.file, record.typed = str(submission.download.name), submission.typed
    record.digest, record.marked = submission.digest, ""
    record.repairs, record.doubts, record.mishaps = repairs, doubts, []
    course.records[student, submission.lesson] = record
    course.take_name(student, record)
    lists[COPIED] += [f"{record.file}: {places['submitted'].relative_to(course.folder)}"]
    lists[REPAIRED] += [f"{record.file}: {each}" for each in repairs]


def show(lists: Lists, briefly: tuple[str, ...] = ()) -> None:
    """Print each list that has anything in it; of some, only how much."""
    for title, lines in lists.items():
        if lines and title in briefly:
            print(f"{title}: {len(lines)}", flush=True)
        elif lines:
            print(f"{title} ({len(lines)}):", *lines, sep="\n  ", flush=True)
