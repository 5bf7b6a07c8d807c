"""`nimkit mark`: collect, repair, run, and write the marks, the feedback and the pages."""

from collections import defaultdict
from pathlib import Path

from nimkit.classroom.marking import grades_file, notices
from nimkit.classroom.marking.class_list import ClassList, read_class_list
from nimkit.classroom.marking.class_page import class_page
from nimkit.classroom.marking.collect import COPIED, THERE, collect, handed_in, show
from nimkit.classroom.marking.course import Course
from nimkit.classroom.marking.feedback_page import as_it_ran, feedback_page
from nimkit.classroom.marking.gradebook import Marks
from nimkit.classroom.marking.grades_file import Rows
from nimkit.classroom.marking.grades_table import read_rows
from nimkit.classroom.marking.marker import mark_what_changed
from nimkit.classroom.marking.own_cells import errors_in_supplied_cells
from nimkit.classroom.marking.own_words import own_words
from nimkit.classroom.marking.projector_page import projector_page
from nimkit.classroom.marking.repair import Repair
from nimkit.classroom.marking.results import results_of, written_results
from nimkit.classroom.marking.student_work import StudentWork
from nimkit.classroom.marking.upload import Upload
from nimkit.classroom.marking.writing import writing_in
from nimkit.classroom.notebooks.cells import marks_of, read_notebook
from nimkit.classroom.notebooks.solved import Lesson
from nimkit.core.support.prose import count, listing
from nimkit.referee.files import disk


def mark(source: Path, folder: Path, own_lessons: list[Path], export: Path | None = None) -> bool:
    """Do it all, saying what is done. Tell whether there was anything to mark."""
    course, kept_export = Course(folder), folder / "class-list.csv"
    read_rows(course)  # to stop before anything is written, if grades.csv cannot be read
    # The last class list is kept, or upload.csv would be left behind with stale marks.
    listed = read_class_list(export or kept_export) if export or kept_export.exists() else None
    downloads, lessons = handed_in(source, course), list(map(Lesson, own_lessons))
    if export:  # it may have been saved among the downloads
        downloads = [it for it in downloads if (source / it.name).resolve() != export.resolve()]
    for lesson in lessons:
        course.add(lesson)
    course.lay_out()
    if export:
        disk.write_over(kept_export, export.read_bytes())
    marks = Marks(course)
    show(collect(source, downloads, course, replace=True), briefly=(COPIED, THERE))
    try:
        mark_what_changed(course, marks)
    except KeyboardInterrupt:
        print("\nWhat has been marked is kept: run the same command to go on.")
        raise
    return _write_everything(course, marks, listed)


def _write_everything(course: Course, marks: Marks, listed: ClassList | None) -> bool:
    marked, folder = marks.rows(course.submissions()), course.folder
    grades_file.keep_changes(course, marked)  # only now, since it may be edited meanwhile
    for (student, _), record in course.records.items():
        if listed and (id_ := listed.id_of(record.owner)) and listed.name(id_):
            course.names[student] = listed.name(id_)
    works, rows = _write_feedback(course, marks, marked)
    everyone = works + _with_no_notebook(course, works)
    upload = Upload(listed, everyone, course) if listed else None
    told = [*course.undone, *_doubts(works), *notices.added_rows(course, listed)]
    told += upload.notices if upload else []
    for file, page in {
        "class.html": class_page(everyone, notices.unplaced_files(course) + told),
        "class-no-names.html": projector_page(everyone),
    }.items():
        disk.write_over(folder / file, page.encode(errors="replace"))
    grades_file.write(course, rows)
    course.save()
    show({"Please look at these": told})
    done = count(sum(bool(work.results) for work in works), "submission")
    print(f"{folder / 'grades.csv'} has marks for {done}, and feedback/ has their pages.")
    if listed and upload:
        upload.write()
        lessons = listing(upload.columns, "and", most=99) or "no lesson"
        print(f"{folder / 'upload.csv'} has the marks of {lessons}, for {listed.platform}.")
    print(f"Open {folder / 'class.html'}, or class-no-names.html at the projector.")
    return bool(works)


def _write_feedback(course: Course, marks: Marks, marked: Rows) -> tuple[list[StudentWork], Rows]:
    """Write each student's page, and give what the class page and grades.csv need."""
    about_owners = notices.doubts_about_owners(course)
    by_time = sorted((course.place("submitted", *row).stat().st_mtime, row) for row in about_owners)
    latest = {lesson: collected for collected, (_, lesson) in by_time}
    works = []
    rows: Rows = {submission: {} for submission, record in course.records.items() if record.by_hand}
    for student, name in sorted(about_owners, key=lambda each: -latest[each[1]]):
        record, lesson = course.records[student, name], course.lesson(name)
        work = StudentWork(student, course.name(student), name, typed=record.typed)
        work.trouble, work.repairs = record.trouble, record.repairs
        work.doubts = about_owners[student, name] + record.doubts + record.mishaps
        if record.trouble or (lesson and lesson.exercises):
            rows[student, name] = {} if record.trouble else marked[student, name]
        work.score = str(record.by_hand or rows.get((student, name), {}).get("score", ""))
        earns = rows.get((student, name), {}).get("raw_score")
        work.doubts += notices.doubt_about_replacing(record, earns, course)
        try:
            if lesson:
                _read_work(work, lesson, course, marks)
        except Exception as error:  # whatever is wrong with one submission, the rest go on
            work.doubts += [f"It could not be read for its feedback ({error})."]
        if record.by_hand:
            work.doubts += [grades_file.doubt_about(record.by_hand, work.most)]
        works.append(work)
    return works, rows


def _read_work(work: StudentWork, lesson: Lesson, course: Course, marks: Marks) -> None:
    """Fill in its results and its writing, and write its feedback if it has a score."""
    submission, written, beside = (work.student, lesson.name), [], ""
    place = course.place("feedback", *submission)
    work.most = sum(marks_of(cell).get("points", 0) for cell in lesson.blank.cells)
    if work.trouble or not lesson.exercises:
        notebook = Repair(course.place("submitted", *submission).read_bytes(), lesson).notebook
    else:
        notebook = read_notebook(course.place("autograded", *submission).read_bytes())
        marks.fill_in(*submission, notebook)
        work.results, written = results_of(notebook, lesson), written_results(notebook, lesson)
        work.doubts += errors_in_supplied_cells(notebook, lesson.blank)
        beside = f"{lesson.name}-as-it-ran.ipynb"
        disk.write_over(place.with_name(beside), as_it_ran(notebook))
    work.writing = writing_in(notebook, lesson.blank)
    findings = [line for each in work.results for line in each.findings]
    work.own_words = own_words(notebook, lesson.solved, findings)
    work.doubts += [doubt for each in work.results for doubt in each.unsure]
    work.doubts += [
        f"Your mark for “{each.title}” stands." for each in work.results if each.by_hand
    ]
    if work.score:
        results = work.results + written
        page = feedback_page(work.name, lesson.name, results, work.score, work.most, beside)
        disk.write_over(place, page.encode(errors="replace"))
    else:
        place.unlink(missing_ok=True)  # it would show a score that has been undone


def _with_no_notebook(course: Course, works: list[StudentWork]) -> list[StudentWork]:
    """The typed scores that go with no submission, such as those for work on paper."""
    most, present = {work.lesson: work.most for work in works}, set(course.submissions())
    typed = [
        StudentWork(student, course.name(student), lesson, record.by_hand)
        for (student, lesson), record in course.records.items()
        if record.by_hand and (student, lesson) not in present
    ]
    for row in course.own_rows:
        name = f"{row['first_name']} {row['last_name']}".strip()
        typed += [StudentWork(row["student_id"], name, row["assignment"], row["score"])]
    for work in typed:
        work.most = most.get(work.lesson, 0)
    return [work for work in typed if (work.student or work.name) and work.lesson in most]


def _doubts(works: list[StudentWork]) -> list[str]:
    """Each once, with everyone whom it concerns; and first, all that has no mark."""
    concerning: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for work in sorted(works, key=lambda work: not work.trouble):
        for doubt in [f"Not marked: {work.trouble}."] if work.trouble else work.doubts:
            concerning[work.lesson, doubt][work.student] = None
    return [
        f"{listing(students, 'and', most=999)} ({lesson}): {doubt}"
        for (lesson, doubt), students in concerning.items()
    ]
