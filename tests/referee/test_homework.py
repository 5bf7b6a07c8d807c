"""`check_stick` passes right programs of any style, and names the rule that a wrong one breaks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nimkit as nk
from nimkit.commands import stick
from nimkit.referee.homework.borrowing import borrows_nimkit
from nimkit.referee.homework.check import RULES
from nimkit.referee.homework.reading import named_winners
from nimkit.referee.homework.source import Source

PROGRAMS = Path(__file__).parent / "stick_programs"
OPENING, GREETING, COUNT, WHO, PILE, MOD4, RETRY, FORFEIT, SLATE, WINNER = RULES
needs_bash = pytest.mark.skipif(not shutil.which("bash"), reason="there is no bash")


def text_of(name):
    if name.endswith(".sh") and not shutil.which("bash"):
        pytest.skip("there is no bash")
    return (PROGRAMS / name).read_text("utf-8")


def saved(folder, text, name="stick.py"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


def altered(folder, old, new, name="plain.py"):
    assert old in text_of(name)
    return saved(folder, text_of(name).replace(old, new), name)


def failed(report):
    return [rule.name for rule in report.rules if rule.verdict == "failed"]


@pytest.mark.parametrize("name", ["plain.py", "showy.py", "spanish.py", "plain.sh", "showy.sh"])
def test_right_programs_pass_whatever_their_style(tmp_path, name):
    report = nk.check_stick(saved(tmp_path, text_of(name), name), own_work=True)
    assert report.passed is True, report


def test_our_own_stick_passes_every_rule_but_is_no_students_own_work():
    report = nk.check_stick(stick.__file__, own_work=True)
    assert [rule.name for rule in report.rules if not rule.passed] == ["Works without nimkit"]


@pytest.mark.parametrize(
    ("name", "text", "borrows"),
    [
        ("a.py", "import os, nimkit as nk", True),
        ("a.py", "def f():\n    from nimkit.commands import stick", True),
        ("a.py", "__import__('nimkit')", True),
        ("a.py", "os.system('stick')", True),
        ("a.py", "subprocess.run([sys.executable, '-m', 'nimkit.commands.stick'])", True),
        ("a.py", "take = n % 4 or 1  # from nimkit lesson 02", False),
        ("a.py", "print('''I do not import nimkit. The last\nstick wins''')", False),
        ("a.py", "stick, turn = 10, ''\nstick -= 1", False),
        ("a.sh", "echo hello; exec stick", True),
        ("a.sh", "python3 -c 'from nimkit.commands import stick'", True),
        ("a.sh", "python3 <<END\nimport nimkit\nEND", True),
        ("a.sh", "cat <<END\nWhoever takes the last\nstick wins\nEND", False),
        ("a.sh", 'echo "The last\nstick wins"  # not from nimkit import', False),
        ("a.sh", "stick=3\nstick() { :; }\nstick", False),
    ],
)
def test_only_code_can_borrow_nimkit(name, text, borrows):
    assert borrows_nimkit(Source(Path(name), text)) is borrows


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Take 1, 2 or 3.", "You may take 3, 2 or 1."),
        ("Take 1, 2 or 3.", "At most three, at least one."),
        ("You forfeit.", "You forfeit the win to the computer."),
        ("You forfeit.", "You lose by forfeit to the computer."),
        ("# Course:", "# Course: intro to coding:"),
    ],
)
def test_the_wording_is_the_students_own(tmp_path, old, new):
    assert nk.check_stick(altered(tmp_path, old, new)).passed


def test_a_synopsis_may_begin_like_a_placeholder():
    text = "# Synopsis: Your program plays the stick game against you\n# Name: your name here"
    missing = Source(Path("a.py"), text).missing_from_opening()
    assert missing == ["name", "course", "date", "assignment number"]


FAULTS = [
    (OPENING, "# Date: 2026-03-03", "# Date:"),
    (GREETING, 'print("Welcome to the stick game!")', "pass"),
    (COUNT, "int(answer) < 10", "int(answer) < 9"),
    (COUNT, "int(answer) < 10", "int(answer) <= 10"),
    (COUNT, "int(answer) < 10", "len(answer) != 2"),
    (COUNT, "not answer.isdigit() or ", ""),
    (COUNT, "while not answer", "if not answer"),
    (WHO, "while turn not in", "if turn not in"),
    (WHO, 'turn = input("Please type c or u: ")', 'turn = "u"'),
    (WHO, "    strikes = 0\n    while", '    strikes, turn = 0, "u"\n    while'),
    (PILE, "show(n)  # computer", "pass"),
    (PILE, "show(n)  # user", "pass"),
    (PILE, 'print("|" * n, f"({n})")', "print(n)"),
    (PILE, 'print("|" * n,', 'print("Left:", "|" * n,'),
    (PILE, 'print("|" * n,', 'print("|" * (n + 1),'),
    (PILE, 'print("|" * n,', 'n and print("|" * n,'),
    (MOD4, "n % 4 or 1", "1"),
    (MOD4, "n % 4 or 1", "n % 4 or 2"),
    (MOD4, "n % 4 or 1", "n % 4"),
    (RETRY, "strikes == 2", "strikes == 1"),
    (RETRY, 'print("Take 1, 2 or 3.")', 'print("No.")'),
    (RETRY, 'move in ("1", "2", "3")', "int(move) in (1, 2, 3)"),
    (RETRY, '("1", "2", "3")', '("1", "2", "3", "4")'),
    (RETRY, '("1", "2", "3")', '("1", "2", "3", "-1")'),
    (RETRY, 'move in ("1", "2", "3")', 'move and move in "123"'),
    (FORFEIT, "strikes == 2", "strikes == 3"),
    (FORFEIT, "You forfeit.", "Invalid input"),
    (FORFEIT, "You forfeit.", "It's a draw."),
    (FORFEIT, 'print("You forfeit.")', "pass"),
    (FORFEIT, "            return\n", ""),
    (SLATE, "strikes = 0  # wiped", "pass"),
    (WINNER, 'if turn == "c" else', 'if turn == "u" else'),
    (WINNER, '"I win!"', '"You win!"'),
    (WINNER, '"You win!" if turn == "c" else "I win!"', '"Game over."'),
    (WINNER, '"You win!"', "misspelt"),
]
BASH_FAULTS = [
    (MOD4, "take=1", "take=3"),
    (WINNER, "last=user", "last=computer"),
    (FORFEIT, 'echo "The user has forfeited." && exit 1', "continue"),
]


@pytest.mark.parametrize(
    ("name", "rule", "old", "new"),
    [("plain.py", *fault) for fault in FAULTS] + [("plain.sh", *fault) for fault in BASH_FAULTS],
)
def test_a_fault_fails_its_own_rule_and_no_other(tmp_path, name, rule, old, new):
    report = nk.check_stick(altered(tmp_path, old, new, name))
    assert failed(report) == [rule], report
    assert report.passed is False


def test_the_transcript_shows_what_was_typed_and_text_stays_text(tmp_path):
    path = altered(tmp_path, 'print("Take 1, 2 or 3.")', 'print("<script>$x$ & 棒", __file__)')
    report = nk.check_stick(path)
    (rule,) = (rule for rule in report.rules if not rule.passed)
    assert "Your move: [typed 4]\n<script>$x$ & 棒" in rule.transcript
    assert rule.problem in repr(report) and "> Your move: [typed 4]" in repr(report)
    html = report._repr_html_()
    assert "&lt;script&gt;$x$ &amp; 棒" in html and "<script>" not in html


def test_a_report_is_the_same_each_time_and_holds_no_path(tmp_path):
    program = "import os, random\nprint(os.getcwd(), random.random())\nopen('notes', 'w')\n1 / 0"
    path = saved(tmp_path, program)
    first, second = (nk.check_stick(path)._repr_html_() for _ in range(2))
    assert first == second and str(tmp_path) not in first
    assert "crashed with ZeroDivisionError on line 4" in first
    assert list(tmp_path.iterdir()) == [path] and not Path("notes").exists()


@pytest.mark.parametrize(
    ("name", "encoding"), [("plain.sh", "utf-8-sig"), ("spanish.py", "cp1252")]
)
def test_a_windows_file_in_an_awkward_folder(tmp_path, name, encoding):
    path = tmp_path / "mes devoirs é" / f"jeu (1) {name.upper()}"
    path.parent.mkdir()
    path.write_bytes(text_of(name).replace("\n", "\r\n").encode(encoding))
    assert nk.check_stick(str(path)).passed


@pytest.mark.parametrize(
    ("name", "text", "language"),
    [
        ("stick", "#!/usr/bin/env python3\n", "python"),
        ("stick.py", "\n#!/bin/bash\n", "bash"),
        ("stick.txt", "#!/bin/sh\n", "bash"),
        ("stick.sh", "echo", "bash"),
    ],
)
def test_the_shebang_tells_the_language_before_the_suffix(name, text, language):
    assert Source(Path(name), text).language == language


@pytest.mark.parametrize(
    ("program", "trouble"),
    [
        ("while True: pass", "still running after 0.5 s"),
        ("while True: print('again')", "printed without end"),
        ("while True: input()", "still asking for more"),
    ],
)
def test_a_program_that_never_plays_earns_no_rule(tmp_path, program, trouble):
    seconds = 0.5 if "running" in trouble else 30
    report = nk.check_stick(saved(tmp_path, program), seconds=seconds)
    assert not any(rule.passed for rule in report.rules[2:])
    assert trouble in report.rules[2].problem
    assert len(repr(report)) < 5000


@pytest.mark.parametrize(
    ("name", "program", "headline"),
    [
        ("mine.py", "\nprint('hi'", "mine.py crashed with SyntaxError on line 2: '(' was never"),
        ("mine.py", "if 1:\nprint()", "mine.py crashed with IndentationError on line 2: expected"),
        ("mine.py", "print('Hello')\npirnt()", "mine.py crashed with NameError on line 2"),
        pytest.param(
            "-a b.sh",
            "echo Hello\nread n\nif true; then\ndone",
            "-a b.sh has a mistake on or before line 4 (syntax error near",
            marks=needs_bash,
        ),
        pytest.param(
            "mine.sh",
            "select who in c u; do break; done",
            "mine.sh asks with select, which the checker cannot follow: ask with read",
            marks=needs_bash,
        ),
    ],
)
def test_what_stops_a_program_is_not_blamed_on_a_rule(tmp_path, name, program, headline):
    report = nk.check_stick(saved(tmp_path, program, name))
    assert repr(report).startswith(headline)
    assert [rule.verdict for rule in report.rules] == ["failed"] + ["not checked"] * 9


@needs_bash
@pytest.mark.skipif(sys.platform == "win32", reason="uses a named pipe")
def test_an_overrun_ends_the_programs_children_too(tmp_path):
    os.mkfifo(tmp_path / "held")
    held = os.open(tmp_path / "held", os.O_RDONLY | os.O_NONBLOCK)
    program = f"(echo alive; command sleep 60) > '{tmp_path}/held' &\nwait"
    nk.check_stick(saved(tmp_path, program, "stick.sh"), seconds=1)
    os.set_blocking(held, True)
    with os.fdopen(held) as pipe:  # it reaches its end only when no child holds it open
        assert subprocess.run(["cat"], stdin=pipe, capture_output=True, timeout=30).stdout


@pytest.mark.parametrize(
    "template",
    ["", "#!/bin/bash\n# Name:\n\n", '"""Name:"""\n', "# Name:\nraise NotImplementedError()\n"],
)
def test_an_untouched_template_is_not_attempted_yet(tmp_path, template):
    report = nk.check_stick(saved(tmp_path, template))
    assert report.passed is False and not report
    assert "not attempted yet" in repr(report) and "not attempted yet" in report._repr_html_()


def test_what_cannot_be_checked_gets_a_sentence(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    for path, words in [
        (tmp_path / "absent.py", "does not exist"),
        (tmp_path, "is a folder"),
        (print, "name of a file"),
        (saved(tmp_path, "echo hello", "stick.doc"), "Python or bash"),
        (saved(tmp_path, "echo hello", "stick.sh"), "no bash"),
    ]:
        with pytest.raises(nk.NimkitError, match=words):
            nk.check_stick(path)
    with pytest.raises(nk.NimkitError, match="seconds must be"):
        nk.check_stick(PROGRAMS / "plain.py", seconds=0)


ALL_FIVE = ["name", "course", "date", "assignment number", "synopsis"]


@pytest.mark.parametrize(
    ("opening", "missing"),
    [
        ("#!/usr/bin/python\n# -*- coding: utf-8 -*-", ALL_FIVE),
        ("# Name:\n# Course: ...\n# Date: ____\n# Assignment:\n# Synopsis: TODO", ALL_FIVE),
        ("# The Stick Game\n# CS 101\n# 1/2/26\n# Lab 2\n# Plays sticks", ["name"]),
        ("# Name: A\n# Course: B\n# Date: today\n# Synopsis: sticks", ["assignment number"]),
        ("# Name: A\n# Course: B\n# Date: today\n# Assignment: 1\n# Synopsis:", ["synopsis"]),
        ("# name: 学生\n\n#class=B\n# DATE - 3 Mar\n# Assignment #1\n# About:\n#\n# sticks", []),
        (": '\nStudent A\nCS101\nMarch 3\nAssignment 2\nThis one plays the game.\n'", []),
        ("# Name:\n# Student A\n# Course:\n# CS 101", ALL_FIVE[2:]),
        ("# Student A, CS 101, 3 March 2026, Assignment 1\n# Plays sticks", []),
        ("# Student A\n# Assignment 1 - CS 101\n# You need 10 sticks or more.", ["date"]),
        ("# Name: A\n# Synopsis:\n\n# Write your program below.", ALL_FIVE[1:]),
        ("x = 1\n# Name: Student A", ALL_FIVE),
    ],
)
def test_what_the_opening_block_lacks(opening, missing):
    assert Source(Path("stick.py"), f"{opening}\nplay()").missing_from_opening() == missing


@pytest.mark.parametrize(
    ("line", "winner"),
    [
        ("the user is the winner", "user"),
        ("computer loses", "user"),
        ("well done, you beat me!", "user"),
        ("you let me win", "computer"),
        ("sorry, you lost to the computer", "computer"),
        ("i declare that the winner is: you", "user"),
        ("game over for you: winner computer", "computer"),
        ("you are the winner of this game with me", "user"),
        ("computer player wins", "computer"),
        ("you didn't win", None),
        ("maybe you win next time", None),
        ("player 2 wins", None),
        ("you lose: the computer wins.", "computer"),
        ("computer wins: you forfeited.", "computer"),
        ("you are the winner: the computer loses", "user"),
        ("you were beaten by the computer.", "computer"),
        ("you win by beating the computer", "user"),
        ("the computer wins by user forfeit.", "computer"),
        ("the game was won by the computer", "computer"),
    ],
)
def test_reading_the_winner(line, winner):
    assert named_winners({line}) == {winner} - {None}
