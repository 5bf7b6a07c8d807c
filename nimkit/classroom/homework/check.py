"""Check a student's own stick program, rule by rule."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nimkit.classroom.homework import rules
from nimkit.classroom.homework.report import OWN_WORK, RuleResult, StickReport
from nimkit.classroom.homework.run import ENDLESS, Program, Unchecked
from nimkit.classroom.homework.source import read_source
from nimkit.classroom.homework.trial import Trial, piles
from nimkit.games.checks import whole_number
from nimkit.games.sticks import Sticks
from nimkit.strategies.watched import read_seconds
from nimkit.support.errors import NimkitError, brief

SECONDS = 4
LARGEST_TAKE, LARGEST_LEAST = 20, 100
Rule = Callable[[Trial], None]
NEED_NO_GAME = (rules.has_header, rules.greets, rules.is_own_work)


def check_stick(
    path: str | os.PathLike[str],
    *,
    seconds: float = SECONDS,
    own_work: bool = False,
    take: Any = (1, 2, 3),
    misere: bool = False,
    least: int = 10,
) -> StickReport:
    """Play against your own stick program, in Python or bash, and report on each rule.

    The program is run some forty times in a temporary folder, and has `seconds` for each game.
    `take` and `misere` are as for `Sticks`, and a game has at least `least` sticks.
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
    source, named = read_source(Path(path)), _rules(game, least, own_work)
    if not source.attempted:
        blank = [RuleResult(name, "not checked", "not attempted yet") for name in named]
        return StickReport(source.path.name, blank, attempted=False)
    trial = Trial(Program(source, seconds), game, least)
    obstacle, blocked, blamed = _obstacle(trial)
    results = [_judge(name, rule, trial, blocked, blamed) for name, rule in named.items()]
    return StickReport(source.path.name, results, obstacle=obstacle)


def _rules(game: Sticks, least: int, own_work: bool) -> dict[str, Rule]:
    usual = game.take == (1, 2, 3) and not game.misere
    named: dict[str, Rule] = {
        "Opens with a comment block": rules.has_header,
        "Greets the user": rules.greets,
        f"Asks how many sticks until it gets {least} or more": rules.asks_for_count,
        "Asks who goes first until it gets c or u": rules.asks_who_starts,
        "Prints the pile after every move": rules.prints_pile,
        f"The computer plays {'mod 4' if usual else 'a winning move'}": rules.plays_well,
        "A bad entry gets a reminder and one more try": rules.gives_second_try,
        "A second bad entry in a row forfeits": rules.forfeits,
        "A good second try wipes the slate": rules.wipes_slate,
        "Announces the right winner": rules.announces_winner,
    }
    return named | ({OWN_WORK: rules.is_own_work} if own_work else {})


def _obstacle(trial: Trial) -> tuple[str, bool, tuple[object, rules.Broken] | None]:
    """What goes wrong in a polite game, whether it stops all play, and the rule to blame if any."""
    source = trial.program.source
    if source.language == "bash" and any(
        re.match(r"select \w+ in\b", each) for each in source.code
    ):
        return (
            "asks with select, which the checker cannot follow: ask with read instead.",
            True,
            None,
        )
    plain = trial.plain
    under_way = len(plain.typed) > 2 and bool(not plain.trouble or piles(*plain.said[2:]))
    if missing := rules.missing_question(trial):
        return "", True, missing
    if errors := [run.error for run in trial.games if run.error not in ("", ENDLESS)]:
        return f"{errors[0].rstrip('.')}. Mend that first.", not under_way, None
    if under_way:
        return "", False, None
    problem = "Ask how many sticks, then who goes first, and then play the game."
    return "", True, (rules.asks_for_count, rules.Broken(problem, plain))


def _judge(
    name: str, rule: Rule, trial: Trial, blocked: bool, blamed: tuple[object, rules.Broken] | None
) -> RuleResult:
    try:
        if blamed and rule is blamed[0]:
            raise blamed[1]
        if blocked and rule not in NEED_NO_GAME:
            raise Unchecked()
        rule(trial)
    except rules.Broken as fault:
        if fault.run and fault.run.error == ENDLESS:
            return RuleResult(name, "not checked", ENDLESS)
        if fault.run and not blamed and fault.run.error and _is_known(fault.run.error, trial):
            return RuleResult(name, "not checked")
        return RuleResult(name, "failed", fault.problem, fault.run.transcript if fault.run else "")
    except rules.Unsure as doubt:
        return RuleResult(name, "unsure", str(doubt))
    except Unchecked as reason:
        return RuleResult(name, "not checked", str(reason))
    return RuleResult(name, "passed")


def _is_known(error: str, trial: Trial) -> bool:
    """Does a polite game meet this error too? Then it is the cause, and no rule is to blame."""
    return any(run.error == error for run in trial.games)
