"""`check_stick` passes right programs of any style, and names the rule that a wrong one breaks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nimkit as nk
from nimkit.classroom.homework.source import Source
from nimkit.commands import stick
from nimkit.commands.main import main

pytestmark = pytest.mark.slow
PROGRAMS = Path(__file__).parent / "stick_programs"
OPENING, GREETING, COUNT, WHO, PILE, MOD4, RETRY, FORFEIT, SLATE, WINNER = range(10)
needs_bash = pytest.mark.skipif(not shutil.which("bash"), reason="there is no bash")
quickly = pytest.mark.usefixtures("python_in_process")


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


def failed(report, verdict="failed"):
    return [at for at, rule in enumerate(report.rules) if rule.verdict == verdict]


@pytest.mark.parametrize("name", ["plain.py", "showy.py", "spanish.py", "plain.sh", "showy.sh"])
def test_right_programs_pass_whatever_their_style(tmp_path, name):
    report = nk.check_stick(saved(tmp_path, text_of(name), name), own_work=True)
    assert report.passed is True, report
    assert bool(report.unsure) != name.startswith("plain"), report


def test_our_own_stick_passes_every_rule_but_is_no_students_own_work():
    report = nk.check_stick(stick.__file__, own_work=True)
    assert [rule.name for rule in report.rules if not rule.passed] == ["Works without nimkit"]
    assert report.share == 0


@pytest.mark.parametrize(
    ("name", "text", "borrows"),
    [
        ("a.py", "import os, nimkit as nk", True),
        ("a.py", "input()\ninput()\n__import__('nim' + 'kit')", True),
        ("a.py", "import os\nos.system('stick')", True),
        ("a.py", "print('I do not import nimkit')  # from nimkit lesson 02", False),
        pytest.param("a.sh", "echo hello; exec stick", True, marks=needs_bash),
        pytest.param("a.sh", "stick() { :; }\nstick", False, marks=needs_bash),
    ],
)
def test_borrowing_is_told_by_what_a_program_does(tmp_path, name, text, borrows):
    report = nk.check_stick(saved(tmp_path, text, name), own_work=True)
    assert report.rules[-1].passed is not borrows


ENDINGS = '"You win!" if turn == "c" else "I win!"'
HEADER = "# Name: Student A\n# Course: CS 101\n# Date: 2026-03-03\n# Assignment: 1"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Take 1, 2 or 3.", "You may take 3, 2 or 1."),
        ("Take 1, 2 or 3.", "Between 1 and 3, please."),
        ("You forfeit.", "Two bad entries, so you have forfeited. I win!"),
        ("# Course:", "# Course: intro to coding:"),
        (
            "Welcome to the stick game!",
            "Want to see how many games you can win? Let us play sticks!",
        ),
        (ENDINGS, '"*** THE USER WINS ***" if turn == "c" else "Bad luck. You lose."'),
    ],
)
@quickly
def test_plain_wording_passes(tmp_path, old, new):
    report = nk.check_stick(altered(tmp_path, old, new))
    assert (report.passed, report.unsure) == (True, []), report


@pytest.mark.parametrize(
    ("rule", "old", "new", "quoted"),
    [
        (OPENING, "# Assignment: 1", "# PA1", "PA1"),
        (OPENING, HEADER, "# Student A, PA 1, CS 101, 1/2/2026", "PA 1, CS 101"),
        (RETRY, "Take 1, 2 or 3.", "Please enter 1 or 3.", "Please enter 1 or 3."),
        (RETRY, "Take 1, 2 or 3.", "Take 1, 2, 3 or 4.", "3 or 4"),
        (FORFEIT, "You forfeit.", "Thanks for playing!", "Thanks for playing!"),
        (FORFEIT, "You forfeit.", "The computer forfeits.", "The computer forfeits."),
        (WINNER, '"I win!"', '"The computer has beaten you!"', "has beaten you!"),
        (WINNER, '"I win!"', '"The player who won is the computer"', "who won"),
        (WINNER, '"I win!"', '"You win? No."', "You win? No."),
        (
            WINNER,
            ENDINGS,
            '"Better luck next time!" if turn == "c" else "Congratulations!"',
            "Congratulations! [the computer had won]",
        ),
    ],
)
@quickly
def test_other_wording_is_quoted_for_a_person_to_read(tmp_path, rule, old, new, quoted):
    report = nk.check_stick(altered(tmp_path, old, new))
    assert (report.passed, report.share, failed(report, "unsure")) == (True, 1, [rule]), report
    assert quoted in report.unsure[0].problem
    assert "would settle it" in report.unsure[0].problem


FAULTS = [
    (OPENING, "# Date: 2026-03-03", "# Date:"),
    (OPENING, "# Date: 2026-03-03\n", ""),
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
    (RETRY, 'print("Take 1, 2 or 3.")', "pass"),
    (RETRY, 'move in ("1", "2", "3")', "int(move) in (1, 2, 3)"),
    (RETRY, '("1", "2", "3")', '("1", "2", "3", "4")'),
    (RETRY, '("1", "2", "3")', '("1", "2", "3", "-1")'),
    (RETRY, 'move in ("1", "2", "3")', 'move and move in "123"'),
    (FORFEIT, "strikes == 2", "strikes == 3"),
    (FORFEIT, "You forfeit.", r"You forfeit.\nYou win!"),
    (FORFEIT, 'print("You forfeit.")', "pass"),
    (FORFEIT, "            return\n", ""),
    (FORFEIT, 'move in ("1", "2", "3"):', 'move in ("1", "2", "3") or strikes and int(move) < 0:'),
    (RETRY, "strikes = 0  # wiped", 'move, strikes = "1" if strikes else move, 0'),
    (SLATE, "strikes = 0  # wiped", "pass"),
    (WINNER, 'if turn == "c" else', 'if turn == "u" else'),
    (WINNER, '"I win!"', '"You win!"'),
    (WINNER, '"You win!" if turn == "c" else "I win!"', '"Game over."'),
    (WINNER, '"I win!"', r'"You win!\nI win!"'),
]
BASH_FAULTS = [
    (MOD4, "take=1", "take=3"),
    (RETRY, "[[ $take != [123] ]]", "[[ $take -lt 1 || $take -gt 3 ]]"),
    (WINNER, "last=user", "last=computer"),
    (FORFEIT, 'echo "The user has forfeited." && exit 1', "continue"),
]


@pytest.mark.parametrize(
    ("name", "rule", "old", "new"),
    [("plain.py", *fault) for fault in FAULTS] + [("plain.sh", *fault) for fault in BASH_FAULTS],
)
@quickly
def test_a_fault_fails_its_own_rule_and_no_other(tmp_path, name, rule, old, new):
    report = nk.check_stick(altered(tmp_path, old, new, name))
    assert failed(report) == [rule], report
    assert (report.passed, report.unsure) == (False, [])


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        (
            "plain.py",
            {"n -= int(move)": "n - int(move)"},
            "(13), and then print |||||||||||| (12) for the computer's. It printed (14) and (12)",
        ),
        (
            "plain.py",
            {"n -= int(move)": "n - int(move)", "show(n)  # user": "pass"},
            "It printed (12), and",
        ),
        ("plain.sh", {"n=$((n - take))": "n=$n-$take"}, "bash said: “line 21: [: 14-1: integer"),
    ],
)
@quickly
def test_a_reply_with_several_readings_is_shown_beside_what_was_due(tmp_path, name, changes, words):
    text = text_of(name)
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    report = nk.check_stick(saved(tmp_path, text, name))
    assert report.obstacle.startswith('goes wrong. After the check typed "14", "u" and "1", the')
    assert words in report.obstacle and failed(report) == [], report


def test_the_transcript_shows_what_was_typed_and_text_stays_text(tmp_path):
    path = altered(tmp_path, 'print("Take 1, 2 or 3.")', 'exit("<script>$x$ & 棒")')
    report = nk.check_stick(path)
    rule = report.rules[RETRY]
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
        ("while True: input()", "asked for another answer"),
    ],
)
def test_a_program_that_never_plays_earns_no_rule(tmp_path, program, trouble):
    seconds = 0.5 if "running" in trouble else 30
    report = nk.check_stick(saved(tmp_path, program), seconds=seconds)
    assert not any(rule.passed for rule in report.rules[2:])
    assert trouble in report.obstacle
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
    assert [rule.verdict for rule in report.rules][2:] == ["not checked"] * 8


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


@pytest.mark.parametrize(
    ("name", "old", "new", "words", "blamed", "kept"),
    [
        ("plain.sh", 'read -p "Who goes first? " turn', "turn=c", "move without asking", [WHO], 2),
        (
            "plain.sh",
            'read -p "Who goes first? " turn',
            "turn=u",
            "played that as a move",
            [WHO],
            2,
        ),
        ("plain.py", 'input("How many sticks? ")', '"21"', "It printed (20) and (19)", [], 1),
        ("plain.sh", "while [ $n -gt", "while [$n -gt", "line 21 ([14: command not found", [], 2),
        ("plain.py", "n % 4 or 1", "m % 4 or 1", "NameError on line 24", [], 2),
        ("plain.py", '"You win!"', "misspelt", "NameError on line 40", [WINNER], 9),
        (
            "plain.py",
            "show(n)  # user",
            "show(n), print('You win!')",
            "“You win!” while sticks",
            [WINNER],
            9,
        ),
        ("plain.py", "# Name:", "\nimport os\n# Name:", "Line 2, `import os`, is", [OPENING], 9),
    ],
)
@quickly
def test_the_cause_is_named_and_no_other_rule_is_blamed(
    tmp_path, name, old, new, words, blamed, kept
):
    report = nk.check_stick(altered(tmp_path, old, new, name))
    assert words in repr(report)
    assert (failed(report), report.passed) == (blamed, False), report
    assert round(report.share * 10) >= kept


@pytest.mark.parametrize(
    "drawn",
    [
        '"*" * n, f"({n})"',
        '"I " * n, f"({n})"',
        '"🥢" * n + f"({n})"',
        '"Pile:", "*" * n, f"({n})"',
        '"Sticks left:", f"({n})"',
        'n, "sticks are left"',
        '"|" * n',
    ],
)
@quickly
def test_a_pile_drawn_another_way_breaks_only_its_own_rule(tmp_path, drawn):
    path = altered(tmp_path, '"|" * n, f"({n})"', drawn)
    report = nk.check_stick(path)
    assert (failed(report), report.share) == ([PILE], 0.9), report
    assert nk.check_stick(path, skip="pile").share == 1


SWAPPED = '"Sorry, the computer wins!" if turn == "c" else "Congratulations, you win!"'


@pytest.mark.parametrize(
    ("name", "old", "new", "words", "blamed", "unchecked"),
    [
        ("plain.py", '("1", "2", "3")', "(1, 2, 3)", "refused the legal move 1", [RETRY], 7),
        ("plain.sh", "[123]", "[abc]", "refused the legal move 1", [RETRY], 7),
        ("plain.py", '("1", "2", "3")', '("1", "3")', "refused the legal move 2", [RETRY], 1),
        ("plain.sh", "!= c &&", "!= c ||", 'It refused "u"', [WHO], 7),
        ("plain.py", 'turn not in ("c", "u")', 'turn != "c" or turn != "u"', '"u"', [WHO], 7),
        ("plain.sh", "[ $turn = c ]", '[ $turn="c" ]', "It ignored the choice", [WHO], 7),
        ("plain.py", "while n > 0", "while n >= 0", "played on after the end", [WINNER], 0),
        ("plain.sh", "$n -gt 0", "$n -ge 0", "played on after the end", [WINNER], 0),
        ("plain.py", 'turn = "u"', 'turn == "u"', "one move for the computer", [], 8),
        ("plain.sh", 'echo "The $last', '"The $last', "said nothing that", [WINNER], 0),
        ("plain.sh", 'echo "Let', 'ehco "Welcome. Let', "must greet the user", [GREETING], 0),
        ("plain.py", "n % 4 or 1", "n < 20 and n % 4 or 1", "take 3 from 99", [MOD4], 0),
        (
            "plain.py",
            '    answer = input("How',
            "    input('Name? ')\n    answer = input(\"How",
            "no others",
            [],
            8,
        ),
        ("plain.py", ENDINGS, SWAPPED, "It said “Congratulations, you win!”", [WINNER], 0),
        ("plain.py", "\n    main()", "\n    main()\n    main()", "played on", [FORFEIT, WINNER], 0),
    ],
)
@quickly
def test_a_beginners_bug_is_told_as_it_was_seen(tmp_path, name, old, new, words, blamed, unchecked):
    report = nk.check_stick(altered(tmp_path, old, new, name))
    assert words in repr(report)
    assert (failed(report), len(failed(report, "not checked"))) == (blamed, unchecked), report
    assert not report.passed


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        (PILE, "show(n)  # user", "tried or show(n)"),
        (WINNER, 'print("You win!"', 'tried or print("You win!"'),
    ],
)
@quickly
def test_what_is_forgotten_after_a_second_try_fails_its_own_rule(tmp_path, rule, old, new):
    text = text_of("plain.py").replace("strikes = 0  # wiped", "tried, strikes = strikes, 0")
    report = nk.check_stick(saved(tmp_path, text.replace(old, new)))
    assert (failed(report), report.share) == ([rule], 0.9), report


@quickly
def test_taking_more_than_is_left_fails_where_a_game_allows_it(tmp_path):
    rules = {"take": (1, 3, 4), "misere": True, "least": 15}
    text = ANY_YEAR.format(**rules).replace("map(str, legal)", "map(str, TAKE)")
    assert failed(nk.check_stick(saved(tmp_path, text), **rules)) == [RETRY]


@quickly
def test_no_rule_passes_that_was_not_seen(tmp_path):
    program = """n = int(input("How many? "))
while n > 0:
    if (move := input("Take? ")) in ("1", "2", "3"):
        n -= int(move)
        n -= n % 4 or 1
"""
    assert nk.check_stick(saved(tmp_path, program)).share == 0


@quickly
def test_the_step_that_went_wrong_comes_above_its_transcript(tmp_path):
    report = nk.check_stick(altered(tmp_path, '("1", "2", "3")', "(1, 2, 3)"))
    step = 'typed "14", "u" and "1", the program must accept that, and go on. It refused'
    for shown in (repr(report), report._repr_html_()):
        assert shown.count(step) == 1
        assert shown.index(step) < shown.index("[typed 14]") < shown.index("passes 2 of the 10")


@quickly
def test_rules_that_a_handout_lacks_can_be_skipped(tmp_path, capsys):
    text = text_of("plain.py").replace('input("Who starts (c/u)? ")', '"u"')
    path = saved(tmp_path, text.replace(HEADER, "").replace("strikes == 2", "False"))
    assert not nk.check_stick(path).passed
    report = nk.check_stick(path, skip=["Header", 4, "forfeit"])
    assert (report.passed, report.share, len(report.rules)) == (True, 1, 7), report
    assert main(["check-stick", str(path), "--skip", "1,first, 8"]) == 0
    saved(tmp_path, path.read_text("utf-8").replace('"u"\n    while', '"c"\n    while'))
    assert nk.check_stick(path, skip="1 4 8").passed
    for skip, words in [
        ("piles", "no rule 'piles'"),
        (11, "no rule"),
        (range(1, 11), "every rule"),
    ]:
        with pytest.raises(nk.NimkitError, match=words):
            nk.check_stick(path, skip=skip)


@quickly
def test_a_wrong_computer_is_found_without_drawn_piles(tmp_path):
    text = text_of("plain.py").replace('"|" * n, f"({n})"', 'n, "left"').replace("n % 4", "n % 3")
    report = nk.check_stick(saved(tmp_path, text), skip="pile")
    assert [rule.name for rule in report.rules if not rule.passed] == ["The computer plays mod 4"]


@quickly
def test_skipping_a_rule_does_not_excuse_a_game_that_cannot_be_played(tmp_path):
    assert nk.check_stick(altered(tmp_path, "n % 4 or 1", "1"), skip="computer").passed
    assert not nk.check_stick(altered(tmp_path, "n % 4 or 1", "n % 4"), skip="computer").passed


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for WSL is a Unix script")
def test_a_bash_that_cannot_run_a_script_judges_nothing(tmp_path, monkeypatch):
    saved(tmp_path, "#!/bin/sh\necho 'No installed distributions.'\nexit 1", "bash").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(nk.NimkitError, match="bash does not work on this computer"):
        nk.check_stick(PROGRAMS / "plain.sh")


def test_wording_that_a_person_must_read_is_not_called_right_outright(tmp_path):
    feedback = nk.check_exercise("homework", altered(tmp_path, "You forfeit.", "Bye."))
    assert (feedback.record().verdict, feedback.share) == ("unsure", 1)
    assert feedback.verdict != nk.check_answer(1, 1).verdict


def test_each_rule_earns_its_own_mark(tmp_path):
    assert nk.check_exercise("homework", altered(tmp_path, "# Date: 2026-03-03\n", "")).share == 0.9


@needs_bash
@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for WSL is a Unix script")
def test_a_bash_that_drops_its_variables(tmp_path, monkeypatch):
    saved(tmp_path, f'#!/bin/sh\nunset BASH_ENV\nexec {shutil.which("bash")} "$@"', "bash").chmod(
        0o755
    )
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert nk.check_stick(PROGRAMS / "plain.sh").passed


ANY_YEAR = """\
# Name: A
# Course: B
# Date: 1 May
# Assignment: 1
# Synopsis: Sticks, by this year's rules.
TAKE, MISERE, LEAST = {take}, {misere}, {least}
print("Hello")
n = ""
while not (n.isdecimal() and int(n) >= LEAST):
    n = input("How many? ")
n, turn, wins = int(n), "", []
while turn not in ("c", "u"):
    turn = input("Who? ")
for pile in range(n + 1):
    later = [wins[pile - take] for take in TAKE if take <= pile]
    wins.append(not all(later) if later else MISERE)
while legal := [take for take in TAKE if take <= n]:
    if turn == "c":
        n -= max([take for take in legal if not wins[n - take]] or legal[:1])
    else:
        typed = input("Take? ")
        if typed not in map(str, legal):
            typed = input(f"Only {{TAKE}}: ")
        if typed not in map(str, legal):
            exit("You forfeit.")
        n -= int(typed)
    print("|" * n, f"({{n}})")
    turn = "u" if turn == "c" else "c"
print("You win." if (turn == "c") != MISERE else "I win.")
"""


@pytest.mark.parametrize(
    ("take", "misere", "least"),
    [((1, 2, 3), True, 10), ((1, 3, 4), False, 15), ((2, 5, 6), True, 7), ((1, 2), False, 3)],
)
@quickly
def test_another_years_game(tmp_path, take, misere, least, capsys):
    rules = {"take": take, "misere": misere, "least": least}
    report = nk.check_stick(saved(tmp_path, ANY_YEAR.format(**rules)), **rules)
    assert (report.passed, report.unsure) == (True, []), report
    flags = ["--take", ",".join(map(str, take)), "--least", str(least), *["--misere"] * misere]
    assert main(["check-stick", str(tmp_path / "stick.py"), *flags]) == 0
    assert MOD4 in failed(nk.check_stick(PROGRAMS / "plain.py", **rules | {"least": 10}))
