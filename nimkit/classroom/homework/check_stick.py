"""Check a student's own stick program, rule by rule."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from nimkit.classroom.homework.dialogue import Dialogue, Fault
from nimkit.classroom.homework.header import header_problem
from nimkit.classroom.homework.requirements import Requirements, Unsure
from nimkit.classroom.homework.run import Program, Unchecked
from nimkit.classroom.homework.source import read_source
from nimkit.classroom.homework.stick_report import OWN_WORK, RuleResult, StickReport
from nimkit.core.errors import NimkitError, brief, read_seconds, whole_number
from nimkit.core.support.prose import listing
from nimkit.games.sticks import Sticks

SECONDS = 4
LARGEST_TAKE, LARGEST_LEAST = 20, 100
ORDER = "The check expects these questions and no others: how many, who goes first, and each move."
RULES = {  # in the handout's order
    "header": "Opens with a comment block",
    "greeting": "Greets the user",
    "count": "Asks how many sticks until it gets {least} or more",
    "first": "Asks who goes first until it gets c or u",
    "pile": "Prints the pile after every move",
    "computer": "The computer plays {strategy}",
    "retry": "A bad entry gets a reminder and one more try",
    "forfeit": "A second bad entry in a row forfeits",
    "slate": "A good second try wipes the slate",
    "winner": "Announces the right winner",
}


def check_stick(
    path: str | os.PathLike[str],
    *,
    seconds: float = SECONDS,
    own_work: bool = False,
    take: Any = (1, 2, 3),
    misere: bool = False,
    least: int = 10,
    skip: Any = (),
) -> StickReport:
    """Play against your own stick program, in Python or bash, and report on each rule.

    The program is run some fifty times in a temporary folder, and has `seconds` for each game.
    `take` and `misere` are as for `Sticks`, and a game has at least `least` sticks. `skip` lists
    rules to leave out, by their numbers on the homework page or by name, as in ["header", 2].
    `own_work=True` adds the rule that it may not use nimkit. The report has `.passed`, `.unsure`
    (the rules that a person must read, which do not count against it) and `.rules`, each with
    `.name`, `.passed`, `.problem` and `.transcript`. The program runs with your own rights.
    """
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise NimkitError(
            f'Give the name of a file, as in check_stick("stick.py"), not {brief(path)}.'
        )
    seconds, least = read_seconds(seconds), whole_number(least, "least", least=1)
    game = Sticks(least, take, misere=misere)
    if game.take[-1] > LARGEST_TAKE or not game.take[-1] < least <= LARGEST_LEAST:
        raise NimkitError(
            f"That game cannot be checked: keep each take to {LARGEST_TAKE} at most, and least "
            f"above the largest take and at most {LARGEST_LEAST}."
        )
    strategy = "mod 4" if game.take == (1, 2, 3) and not game.misere else "a winning move"
    named = {key: RULES[key].format(least=least, strategy=strategy) for key in _rules_but(skip)}
    source = read_source(Path(path))
    if not source.attempted:
        names = [*named.values(), *[OWN_WORK] * own_work]
        blank = [RuleResult(name, "not checked", "not attempted yet") for name in names]
        return StickReport(source.path.name, blank, attempted=False)
    return _play(Program(source, seconds), game, least, named, own_work)


def _rules_but(skip: Any) -> list[str]:
    if isinstance(skip, str) or not isinstance(skip, Iterable):
        skip = str(skip or "").replace(",", " ").split()
    numbered, kept = {str(number): key for number, key in enumerate(RULES, 1)}, dict(RULES)
    for each in skip:
        word = str(each).strip().lower()
        if (key := numbered.get(word, word)) not in RULES:
            raise NimkitError(
                f"There is no rule {brief(each)} to skip: give a number from 1 to {len(RULES)}, "
                f"or {listing(RULES, most=99)}."
            )
        kept.pop(key, None)
    if not kept:
        raise NimkitError("That skips every rule: keep at least one.")
    return list(kept)


def _play(
    program: Program, game: Sticks, least: int, named: dict[str, str], own_work: bool
) -> StickReport:
    source, obstacle, transcript = program.source, "", ""
    tests: dict[str, Callable[[], str | None]] = {"header": lambda: header_problem(source)}
    if source.language == "bash" and re.search(r"(?m)^\s*select \w+ in\b", source.body):
        obstacle = "asks with select, which the checker cannot follow: ask with read instead."
    else:
        with suppress(Unchecked):  # its time is used up
            obstacle = f"was still running after {program.seconds:g} s, in two games."
            rules = Requirements(Dialogue(program, game, least, "first" in named), list(named))
            tests |= {key: getattr(rules, key) for key in named if key != "header"}
            obstacle = ""
            if stop := rules.obstacle():
                obstacle, transcript = f"goes wrong. {stop.problem}", stop.run.transcript
                if not (stop.rule or stop.run.complaint) and not any(rules.ordinary.shown.values()):
                    obstacle += f" {ORDER}"
                if error := stop.run.error:
                    obstacle = f"{error}. Mend that first. {stop.demand}"
    results = [_judge(name, tests.get(key)) for key, name in named.items()]
    if own_work:
        borrows = program.uses_nimkit(str(least + 4), "c", *[str(game.take[0])] * (least + 4))
        problem = "The program hands its work to nimkit: write the game yourself."
        results.append(_judge(OWN_WORK, lambda: problem if borrows else ""))
    return StickReport(source.path.name, results, obstacle=obstacle, transcript=transcript)


def _judge(name: str, test: Callable[[], str | None] | None) -> RuleResult:
    if test is None:
        return RuleResult(name, "not checked")
    try:
        problem = test()
    except Fault as fault:
        return RuleResult(name, "failed", fault.problem, fault.run.transcript)
    except Unsure as doubt:
        return RuleResult(name, "unsure", str(doubt))
    except Unchecked as reason:
        return RuleResult(name, "not checked", str(reason))
    return RuleResult(name, "failed", problem) if problem else RuleResult(name, "passed")
