"""Sort a heap of downloads into a course's folders, and account for every file."""

import re
import shutil
from pathlib import Path
from typing import Any

from nimkit.classroom.marking.course import Course, Record
from nimkit.classroom.marking.identity import (
    HandIn,
    as_id,
    by_student,
    lessons_by_heading,
    may_be_a_notebook,
    read_hand_in,
)
from nimkit.classroom.marking.repair import Repair
from nimkit.support import files
from nimkit.support.downloads import Download, read_downloads
from nimkit.support.errors import NimkitError
from nimkit.support.prose import listing

COPIED, THERE, REPAIRED = "Copied", "Already collected", "Repaired in the copy"
DUPLICATES, UNPLACED = "Duplicates, not copied", "Could not place"
Lists = dict[str, list[str]]


def handed_in(heap: Path, course: Course) -> list[Download]:
    """The files in a folder or a zip."""
    skipped = None if course.owns(heap) else course.owns
    if not (downloads := read_downloads(heap, may_be_a_notebook, skipped)):
        raise NimkitError(f"{heap} holds no downloads: put the students' notebooks in it.")
    return downloads


def collect(downloads: list[Download], course: Course, *, replace: bool) -> Lists:
    """Copy each student's newest version of each lesson. It ousts another only if `replace`."""
    lists: Lists = {title: [] for title in (COPIED, THERE, REPAIRED, DUPLICATES, UNPLACED)}
    by_heading, hand_ins = lessons_by_heading(course), []
    files.make_folder(course.folder)
    for download in downloads:
        try:
            hand_ins.append(read_hand_in(download, course, by_heading))
        except Exception as error:  # whatever is wrong with one hand-in, the rest go on
            lists[UNPLACED] += [f"{download.name}: {error}"]
    students = by_student(hand_ins, course)
    course.save()  # before any folder is made, so that each is known to be its student's
    try:
        for (student, lesson), copies in students.items():
            try:
                _collect_one(course, student, lesson, copies, replace, lists)
            except Exception as error:
                why = files.reason(error) if isinstance(error, OSError) else error
                lists[UNPLACED] += [f"{each.download.name}: {why}" for each in copies]
    finally:
        course.save()
    return lists


def _collect_one(
    course: Course, student: str, lesson: str, copies: list[HandIn], replace: bool, lists: Lists
) -> None:
    place = course.place("submitted", student, lesson)
    record = course.records.get((student, lesson), Record())
    there = place.read_bytes() if place.exists() else None
    copies.sort(key=lambda each: str(each.download.name))
    copies.sort(
        key=lambda each: (*_age(each).values(), each.digest not in record.seen), reverse=True
    )
    newest, upload = copies[0], _age(copies[0])["was uploaded later"]
    taken = next(
        (each for each in copies if record.digest == each.digest or there == each.content), None
    )
    is_news = (upload, newest.digest not in record.seen) > (record.upload, False)
    where = str(place.relative_to(course.folder))
    if there is None or (replace and is_news and newest is not taken and not newest.is_blank):
        taken, record = newest, _place(course, student, newest, record)
        lists[COPIED] += [
            f"{newest.download.name}: {where}{', in place of an earlier one' if there else ''}"
        ]
        lists[REPAIRED] += [f"{newest.download.name}: {each}" for each in record.repairs]
    elif taken:
        lists[THERE] += [f"{taken.download.name}: {where}"]
    course.records[student, lesson] = record
    if taken is newest:
        uploads = [each.owner.upload for each in copies if each.owner]
        record.digest, record.upload = newest.digest, max([record.upload, *uploads])
        record.seen = sorted({*record.seen, *(each.digest for each in copies)})
        record.doubts = list(dict.fromkeys([*record.doubts, *_doubts(copies)]))
    for each in copies:
        if each is not taken:
            why = f"for {student}, {_why_left(each, taken, newest)}"
            if each is newest:
                why = f"a different version is already at {where}; to use this one, move that away"
            elif taken and each.digest == taken.digest:
                why = f"it is identical to {taken.download.name}"
            lists[DUPLICATES] += [f"{each.download.name}: {why}"]


def _place(course: Course, student: str, hand_in: HandIn, earlier: Record) -> Record:
    """Put a repaired copy in place. What was there, with its marks, goes on the shelf."""
    record = Record(str(hand_in.download.name), upload=earlier.upload, seen=earlier.seen)
    record.written, record.by_hand, record.earned = earlier.written, earlier.by_hand, earlier.earned
    content = hand_in.content
    if lesson := course.lesson(hand_in.lesson):
        repair = Repair(content, lesson)
        content, record.repairs, record.doubts = repair.content, repair.made, repair.doubts
    if hand_in.owner and hand_in.misnamed:
        record.doubts += [
            f"It was handed in by {hand_in.owner.name}, but names {hand_in.typed_name}."
        ]
    if hand_in.owner and hand_in.owner.late:
        record.doubts += ["Canvas calls it late. No marks were taken off for that."]
    if not hand_in.typed_name:
        record.repairs += ["it has no name, so it was placed by the learning platform's"]
    steps = ("autograded", "feedback", "submitted")
    places = {step: course.place(step, student, hand_in.lesson) for step in steps}
    if any(place.exists() for place in places.values()):
        shelf = course.shelf(student, hand_in.lesson)
        # With its autograded folder gone, `nbgrader autograde` marks it again too.
        for step in ("autograded", "feedback"):
            if places[step].exists():
                shutil.move(places[step].parent, shelf / step)
        if places["submitted"].exists():
            shutil.move(places["submitted"], shelf)
        kept = shelf.relative_to(course.folder).as_posix()
        record.doubts += [f"It replaces {earlier.file or 'an earlier version'}, now in {kept}."]
    files.write_new(places["submitted"], content)
    return record


def _age(hand_in: HandIn) -> dict[str, Any]:
    """What shows one copy to be newer than another, the surest first."""
    numbers = re.findall(r"\((\d{1,9})\)", hand_in.download.name.name)  # as in "lesson (2).ipynb"
    return {
        "has work in it": not hand_in.is_blank,
        "was uploaded later": hand_in.owner.upload if hand_in.owner else 0,
        "came in late": bool(hand_in.owner and hand_in.owner.late),
        "was saved later": hand_in.download.saved,
        "has a higher download number": int(numbers[-1]) if numbers else 0,
    }


def _why_left(left: HandIn, taken: HandIn | None, newest: HandIn) -> str:
    reasons = [why for why, age in _age(newest).items() if age != _age(left)[why]]
    why = reasons[0] if reasons else "is just as new"
    rival = newest.download.name
    return f"took {rival}, which {why}" if taken is newest else f"{rival} {why}"


def _doubts(copies: list[HandIn]) -> list[str]:
    """No work is passed over without a word, unless its own author uploaded something later."""
    newest, upload = copies[0], "was uploaded later"
    others = [
        each.download.name
        for each in copies
        if each.digest != newest.digest and not each.is_blank
        if _age(each)[upload] == _age(newest)[upload]
        or as_id(each.typed_name) not in ("", as_id(newest.typed_name))
    ]
    cure = (
        "If the other should count, move this one out of submitted/ and mark the other alone."
        if newest.owner
        else "If it is another student's, change the student_name in it and mark again."
    )
    told = f"{newest.download.name} was taken, and not {listing(others, 'or')}. {cure}"
    return [told] if others else []


def show(lists: Lists, briefly: tuple[str, ...] = ()) -> None:
    """Print each list that has anything in it; of some, only how much."""
    for title, lines in lists.items():
        if lines and title in briefly:
            print(f"{title}: {len(lines)}", flush=True)
        elif lines:
            print(f"{title} ({len(lines)}):", *lines, sep="\n  ", flush=True)
