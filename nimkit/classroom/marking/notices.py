"""What the instructor should look at. Each is worked out afresh, so it lasts as its cause does."""

from collections import defaultdict

from nimkit.classroom.marking.class_list import ClassList, id_in
from nimkit.classroom.marking.course import Course, RegisterEntry
from nimkit.classroom.marking.identity import Key, as_id, differ, owner_named_in
from nimkit.core.support.prose import listing

Row = tuple[str, str]  # a student and a lesson


def doubts_about_owners(course: Course) -> dict[Row, list[str]]:
    """For each submission, whatever leaves in doubt whose it is, or that it should count."""
    records = {row: course.records[row] for row in course.submissions()}
    same_id: dict[tuple[str, Key], list[str]] = defaultdict(list)
    same_name: dict[tuple[str, str], dict[Key, str]] = defaultdict(dict)
    for (student, lesson), record in records.items():
        same_id[lesson, _id_or_key(record)].append(student)
        same_name[lesson, as_id(record.typed)][record.key] = record.typed
    handed_in = {(lesson, record.key) for (_, lesson), record in records.items()}
    doubts: dict[Row, list[str]] = {}
    for (student, lesson), record in records.items():
        told = doubts[student, lesson] = [record.choice] if record.choice else []
        if len(rows := same_id[lesson, _id_or_key(record)]) > 1:
            files = [course.records[each, lesson].file or each for each in rows]
            told += [
                f"{listing(files, 'and')} have one owner, and each is marked. Which should count? "
                "Delete the other's folder in submitted/, and mark again. If they are two "
                "students', keep both."
            ]
        if record.typed and len(names := same_name[lesson, as_id(record.typed)]) > 1:
            typed = listing(sorted({f"“{each}”" for each in names.values()}))
            told += [f"Each notebook has the name {typed} in it. They were kept apart."]
        if record.came_with and (record.came_with, record.key) not in handed_in:
            told += [f"It was handed in where most of the class handed in {record.came_with}."]
        if record.owner and record.owner.late:
            told += ["Canvas calls it late. No marks were taken off for that."]
    return doubts


def _id_or_key(record: RegisterEntry) -> Key:
    """A student who is renamed on the platform gets another key, but keeps their id."""
    return (record.owner.platform, record.owner.id) if record.owner else record.key


def doubt_about_replacing(record: RegisterEntry, earns: float | None, course: Course) -> list[str]:
    """A later attempt counts, but it may be another student's, or sent by mistake."""
    old = record.replaces
    if not (old and (course.folder / old["folder"]).exists()):
        return []
    signs = [] if record.owner else ["has only its typed name to go by"]
    if differ(old["typed"], record.typed):
        signs += [f"has the name “{old['typed']}” in it"]
    if earns is not None and not record.by_hand:
        signs += [f"earned more, {score:g}" for score in old["earned"] if score > earns]
    cure = "rename the files" if record.owner else "give them different names inside"
    words = (
        f"It replaces a notebook that {listing(signs, 'and')}. That is now in {old['folder']}: if "
        "all is well, move that folder out of the course. If its mark should count, type it in "
        f"grades.csv. If they are two students', {cure}, and mark both again."
    )
    return [words] if signs else []


def unplaced_files(course: Course) -> list[str]:
    """Each with whatever else its owner handed in. A score typed for the owner settles it."""
    told, submissions = [], course.submissions()
    for name, its in course.unplaced.files.items():
        owner, also = owner_named_in(name), ""
        if owner:
            typed = [row for row in course.own_rows if id_in(row["student_id"]) == owner.id]
            if any(row["assignment"] in (its["lessons"] or [row["assignment"]]) for row in typed):
                continue
            rows = [row for row in submissions if course.records[row].key == owner.key]
            lessons = listing([lesson for _, lesson in rows], "and")
            also = f" ({rows[0][0]} also handed in {lessons})" if rows else ""
        told += [f"Not placed, in {its['source']}, {name}: {its['why']}{also}"]
    return told


def added_rows(course: Course, listed: ClassList | None) -> list[str]:
    """A row that was typed into grades.csv may have the wrong id, or no longer be needed."""
    told = []
    for row in course.own_rows:
        id_, whose = id_in(row["student_id"]), ""
        if listed and id_ in listed.rows:
            whose = f" On the class list, id {id_} is {listed.name(id_) or 'anonymous'}."
        told += [
            f"{row['last_name'] or row['student_id']} ({row['assignment']}): The row that you "
            f"added to grades.csv, with the score {row['score']}, stays.{whose} If they have "
            "since handed in, remove it."
        ]
    return told
