"""Zips, encodings and platforms' names."""

import re
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import nimkit as nk
from nimkit.referee.files import downloads
from nimkit.referee.files.disk import text_of
from nimkit.referee.files.downloads import Download, read_downloads
from tests.notebooks.files import NOTEBOOKS


def packed(files):
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def read(folder, files):
    Path(folder, "class.zip").write_bytes(packed(files))
    found = read_downloads(Path(folder, "class.zip"), lambda name: name.endswith(".py"))
    return {str(each.name): each.problem or each.content for each in found}


def test_every_file_is_listed_and_none_is_written(tmp_path):
    files = {"/abs.py": "1", "..\\..\\up.py": "2", "__MACOSX/._a.py": "", "a.pdf": "3"}
    files |= {"own.zip": packed({"inner/a.py": "4"}), "bad.zip": "PK"}
    found = read(tmp_path, files)
    assert "damaged" in found.pop("bad.zip")
    assert found == {"abs.py": b"1", "up.py": b"2", "a.pdf": b"", "own.zip/inner/a.py": b"4"}
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


def test_a_zip_past_the_limit_is_refused_and_a_students_own_stops_nobody(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "LARGEST_ZIP", 10**6)
    large = {"large.py": "0" * (10**6 + 1)}
    with pytest.raises(nk.TooBig, match="1 MB in all: unpack it"):
        read(tmp_path, large)
    found = read(tmp_path, {"a.zip": packed(large), "b.py": "1"})
    assert ("1 MB in all" in found["a.zip"], found["b.py"]) == (True, b"1")


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        ("studenta_7_6001_work.ipynb", ("studenta", "7")),
        ("submissions/student_a_late_7_6001_02_work_2_2026.ipynb", ("student_a", "7")),
        ("Stúdent A_111_assignsubmission_file_/b_1_2000_c.ipynb", ("Stúdent A", "111")),
        ("Student A_111_assignsubmission_file/work.ipynb", ("Student A", "111")),
        ("Student A_111_assignsubmission_file_work.ipynb", ("Student A", "111")),
        ("LATE_anon_Qx7bT_650001_work.ipynb", ("", "anon_Qx7bT")),
        ("group1_LATE_41_650003_work.ipynb", ("group1", "41")),
        ("Lab_2_3100201_poging_2026-03-02-10-00-00_work.ipynb", ("", "Lab_2_3100201")),
        ("Lab 2_aa_bb_cc_attempt_2026-03-02-10-00-00_w.ipynb", ("", "Lab 2_aa_bb_cc")),
        ("student_a71_question_900_650001_x.ipynb", ("student_a", "71")),
        ("b-c2_d72_question_900_650002_lab_2_5000_x.ipynb", ("b-c2_d", "72")),
        ("_73_question_900_650003_x.ipynb", ("_", "73")),
        ("studenta_7_6001_hw1_question_2_300_x.ipynb", ("studenta", "7")),
        ("lab_2_2026_final.ipynb", None),
        (
            "40001-50001 - Student A-B - 5 maart 2026 1000/a_1_2000_b.ipynb",
            ("Student A-B", "40001"),
        ),
        ("lesson_02_2026_final.ipynb", None),
        ("02-work-backwards (1).ipynb", None),
    ],
)
def test_the_platforms_names(name, owner):
    found = Download(PurePosixPath(name)).owner
    assert (found and (found.name, found.id)) == owner


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["x = 1  # é\n", "año = 1\n", 'print("Zoë — “ß”")\n', 'open(f, encoding="koi8-r")']
)
def test_text_however_it_was_saved(text, encoding):
    assert text_of(text.replace("\n", "\r\n").encode(encoding)) == text


def test_bytes_that_fit_no_likely_encoding_leave_the_code_readable():
    assert text_of("x = 1  # ただ、\n".encode("shift_jis")).startswith("x = 1  # ")


def test_utf8_is_never_taken_for_another_encoding():
    for path in NOTEBOOKS.rglob("*.ipynb"):
        text = text_of(path.read_bytes())
        assert text == path.read_text(encoding="utf-8")
        assert not re.search("Ã|â€|â–", text), path.name
