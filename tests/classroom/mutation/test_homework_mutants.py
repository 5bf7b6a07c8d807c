"""No mutant of a right program passes if it misbehaves, or fails a rule that it keeps."""

import re
import shutil
from random import Random

import pytest

import nimkit as nk
from nimkit.classroom.homework.check_stick import RULES
from nimkit.classroom.homework.run import Program
from nimkit.classroom.homework.source import Source
from tests.classroom.mutation.mutants import bash_mutants, python_mutants
from tests.classroom.test_homework import PROGRAMS

pytestmark = pytest.mark.mutation
BAD_MOVES = "retry forfeit slate"
# The lines of each program, by the rules that a change there can break. It keeps all the others.
REACH = {
    "plain.py": {
        (9, 9): "pile",
        (13, 13): "greeting",
        (14, 17): "count",
        (18, 20): "first",
        (21, 21): BAD_MOVES,
        (22, 22): "winner",
        (23, 23): "first computer",
        (24, 24): "computer",
        (25, 25): "pile",
        (26, 27): "computer winner",
        (28, 29): BAD_MOVES,
        (30, 30): "forfeit slate",
        (31, 32): "pile",
        (33, 34): f"computer winner {BAD_MOVES}",
        (35, 39): BAD_MOVES,
        (40, 40): "winner",
    },
    "plain.sh": {
        (9, 10): "pile",
        (13, 13): "greeting",
        (14, 17): "count",
        (18, 20): "first",
        (21, 21): "winner",
        (22, 22): "first computer",
        (23, 24): "computer",
        (25, 25): "computer winner",
        (27, 31): BAD_MOVES,
        (32, 32): "computer winner",
        (34, 35): "pile",
        (37, 37): "winner",
    },
}


def conversations():
    """Seeded answers, good and bad, that share nothing with the checker's own games."""
    random = Random(0)
    for _ in range(60):
        counts = random.sample(["9", "8", "x", "", "-11", "3"], random.randint(0, 3))
        choices = random.sample(["q", "", "1", "cu"], random.randint(0, 3))
        moves = random.choices(
            ["1", "2", "3", "4", "0", "", "z", "13"], [6, 6, 6, 1, 1, 1, 1, 1], k=30
        )
        pile = random.choice([10, 10, 11, 12, 13, 17, 22, 40])
        yield [*counts, str(pile), *choices, random.choice("cu"), *moves]


def behaviour(program, answers):
    """Each reply, without the questions' own words, up to any take of more than is left."""
    run = program.run(*answers)
    lines = r"\|* *\(-?\d+\)|Welcome|Let's|1, 2 or 3|forfeit|You win|I win|\w+ is the winner"
    replies = [re.findall(lines, said) for said in run.said]
    overdrawn = [at for at, reply in enumerate(replies) if any("(-" in each for each in reply)]
    return (replies[: overdrawn[0]], "") if overdrawn else (replies, run.ending)


def misbehaves(mutant, model):
    for answers in conversations():
        replies, ending = behaviour(model, answers)
        its = behaviour(mutant, answers if ending else answers[: len(replies) - 1])
        if its[0] != replies or (ending and its[1] != ending):
            return True
    return False


@pytest.mark.parametrize(
    ("name", "make"), [("plain.py", python_mutants), ("plain.sh", bash_mutants)]
)
def test_every_mutant_gets_a_true_report(name, make, tmp_path, python_in_process):
    if name.endswith(".sh") and not shutil.which("bash"):
        pytest.skip("there is no bash")
    source, path, untrue = (PROGRAMS / name).read_text("utf-8"), tmp_path / name, []
    model, passing = Program(Source(path, source), 30), 0
    reach = {n: rules for (a, b), rules in REACH[name].items() for n in range(a, b + 1)}
    mutants = [(line, code) for line, code in make(source) if line in reach]
    for line, code in mutants:
        path.write_text(code, "utf-8")
        report = nk.check_stick(path, seconds=1)
        failed = {
            key for key, rule in zip(RULES, report.rules, strict=True) if rule.verdict == "failed"
        }
        is_certain = report.passed and not report.unsure
        passing += is_certain
        if failed - set(reach[line].split()) or (
            is_certain and misbehaves(Program(Source(path, code), 30), model)
        ):
            change = [
                each for each in code.splitlines() if each not in mutants[0][1] + mutants[-1][1]
            ]
            untrue.append(f"Line {line}: {change}\n{report}")
    print(f"{name}: {len(mutants)} mutants, {passing} behave as the right program does")
    assert not untrue, "\n\n".join(untrue)
    assert len(mutants) > 50
