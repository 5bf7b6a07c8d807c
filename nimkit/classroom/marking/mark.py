"""`nimkit mark`: collect, repair, run, and write the marks, the feedback and the class page."""

from collections import defaultdict
from pathlib import Path, PurePosixPath

from nimkit.classroom.marking import grades_file
from nimkit.classroom.marking.class_page import StudentWork, class_page, needing_a_look
from nimkit.classroom.marking.collect import COPIED, THERE, UNPLACED, collect, handed_in, show
from nimkit.classroom.marking.course import Course
from nimkit.classroom.marking.feedback_page import feedback_page
from nimkit.classroom.marking.gradebook import Marks
from nimkit.classroom.marking.grades_file import Rows
from nimkit.classroom.marking.grades_table import read_rows
from nimkit.classroom.marking.identity import as_id, platform_key
from nimkit.classroom.marking.marker import mark_what_changed
from nimkit.classroom.marking.repair import Repair
from nimkit.classroom.marking.results import results_of, writing_in, written_results
from nimkit.classroom.notebooks.cells import marks_of, read_notebook
from nimkit.classroom.notebooks.solved import Lesson
from nimkit.core.support.prose import count, listing
from nimkit.referee.files import disk
from nimkit.referee.files.platforms import owner_of


def mark(source: Path, folder: Path, own_lessons: list[Path]) -> bool:
    """Do it all, saying what is done. Tell whether there was anything to mark."""
    course = Course(folder)
    read_rows(course)  # to stop before anything is written, if grades.csv cannot be read
    downloads, lessons = handed_in(source, course), list(map(Lesson, own_lessons))
    for lesson in lessons:
        course.add(lesson)
    course.lay_out()
    marks = Marks(course)
    lists = collect(downloads, course, replace=True)
    course.unplaced[source.resolve().name] = lists[UNPLACED]
    show(lists, briefly=(COPIED, THERE))
    try:
        mark_what_changed(course, marks)
    except KeyboardInterrupt:
        print("\nWhat has been marked is kept: run the same command to go on.")
        raise
    marked = marks.rows(course.submissions())
    undone = grades_file.keep_changes(course, marked)  # only now, since it may be edited meanwhile
    works, rows = _write_feedback(course, marks, marked)
    added = _added_rows(course, works)
    strays = undone + _unplaced_files(course, works) + added
    on_paper = [
        StudentWork(
            row["student_id"],
            f"{row['first_name']} {row['last_name']}".strip(),
            row["assignment"],
            row["score"],
        )
        for row in course.own_rows
        if (row["student_id"] or row["last_name"])
        and row["assignment"] in {w.lesson for w in works}
    ]
    for file, names in (("class.html", True), ("class-no-names.html", False)):
        page = class_page(works + on_paper, strays, names=names)
        disk.write_over(course.folder / file, page.encode(errors="replace"))
    grades_file.write(course, rows)
    course.save()
    show({"Please look at these": undone + added + needing_a_look(works)})
    done = count(sum(bool(work.results) for work in works), "submission")
    print(f"{folder / 'grades.csv'} has marks for {done}, and feedback/ has their pages.")
    print(f"Open {folder / 'class.html'}, or class-no-names.html at the projector.")
    return bool(works)


def _write_feedback(course: Course, marks: Marks, marked: Rows) -> tuple[list[StudentWork], Rows]:
    """Write each student's page, and give what the class page and grades.csv need."""
    submissions = course.submissions()
    by_time = sorted(
        (course.place("submitted", *each).stat().st_mtime, each) for each in submissions
    )
    latest = {lesson: collected for collected, (_, lesson) in by_time}
    works = []
    rows: Rows = {submission: {} for submission, record in course.records.items() if record.by_hand}
    for student, name in sorted(submissions, key=lambda each: -latest[each[1]]):
        record, lesson = course.records[student, name], course.lesson(name)
        work = StudentWork(student, course.name(student), name, trouble=record.trouble)
        work.key = course.students.get(student, {}).get("key", student)
        work.repairs, work.doubts = record.repairs, record.doubts + record.mishaps
        if record.trouble or (lesson and lesson.exercises):
            rows[student, name] = {} if record.trouble else marked[student, name]
        work.score = str(record.by_hand or rows.get((student, name), {}).get("score", ""))
        work.most = (
            sum(marks_of(cell).get("points", 0) for cell in lesson.blank.cells) if lesson else 0
        )
        try:
            if lesson:
                _read_work(work, lesson, course, marks)
        except Exception as error:  # whatever is wrong with one submission, the rest go on
            work.doubts += [f"It could not be read for its feedback ({error})."]
        if record.by_hand:
            work.doubts += [grades_file.doubt_about(record.by_hand, work.most)]
        works.append(work)
    _note_who_was_kept_apart(works, course)
    return works, rows


def _read_work(work: StudentWork, lesson: Lesson, course: Course, marks: Marks) -> None:
    """Fill in its results and its writing, and write its feedback if it has a score."""
    submission, written = (work.student, lesson.name), []
    if work.trouble or not lesson.exercises:
        notebook = Repair(course.place("submitted", *submission).read_bytes(), lesson).notebook
    else:
        notebook = read_notebook(course.place("autograded", *submission).read_bytes())
        marks.fill_in(*submission, notebook)
        work.results, written = results_of(notebook, lesson.exercises), written_results(notebook)
    work.writing = writing_in(notebook, lesson.blank)
    work.doubts += [doubt for each in work.results for doubt in each.unsure]
    work.doubts += [
        f"Your mark for “{each.title}” stands." for each in work.results if each.by_hand
    ]
    place = course.place("feedback", *submission)
    if work.score:
        page = feedback_page(work.name, lesson.name, work.results + written, work.score, work.most)
        disk.write_over(place, page.encode(errors="replace"))
    else:
        place.unlink(missing_ok=True)  # it would show a score that has been undone


def _unplaced_files(course: Course, works: list[StudentWork]) -> list[str]:
    """Each once, though it was in several zips, and with whatever else its owner handed in."""
    sources = {line: source for source, lines in course.unplaced.items() for line in lines}
    told = []
    for line, source in sources.items():
        owner = owner_of(PurePosixPath(line.partition(": ")[0]))
        students = course.students_with(platform_key(owner)) if owner else []
        lessons = [work.lesson for work in works if [work.student] == students and work.results]
        also = f" ({students[0]} has marks for {listing(lessons, 'and')})" if lessons else ""
        told += [f"Not placed, in {source}, {line}{also}"]
    return told


def _added_rows(course: Course, works: list[StudentWork]) -> list[str]:
    """A row that was typed into grades.csv may be for someone who has since handed in."""
    told = []
    for row in course.own_rows:
        student, name, lesson = row["student_id"], row["last_name"], row["assignment"]
        alike = [
            work.student
            for work in works
            if work.lesson == lesson and as_id(work.name) in (as_id(name), as_id(student))
        ]
        who = listing(alike, "or") if alike else "someone who has handed in"
        told += [
            f"{name or student} ({lesson}): The row that you added to grades.csv, with the score "
            f"{row['score']}, stays. If it is for {who}, remove it."
        ]
    return told


def _note_who_was_kept_apart(works: list[StudentWork], course: Course) -> None:
    alike = defaultdict(list)
    for work in works:
        alike[work.lesson, as_id(work.name)].append(work)
    for work in works:
        same = course.students_with(work.key)
        namesakes = alike[work.lesson, as_id(work.name)]
        others = [each.student for each in works if each.key.startswith(f"{work.student} ")]
        if len(same) > 1:
            work.doubts += [
                f"{listing(same, 'and')} may be one student, but their names differ, so they were "
                "kept apart. If one should not count, take it out of the downloads and submitted/."
            ]
        elif others and len(namesakes) == 1 and " " not in work.key:
            work.doubts += [f"It has only a name to go by, which {others[0]} has too: check it."]
        elif len(namesakes) > 1:
            names = listing(sorted({each.name for each in namesakes}), "and")
            work.doubts += [f"Their names are alike ({names}), and they were kept apart."]
