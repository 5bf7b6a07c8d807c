"""Check a student's own stick program, rule by rule."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nimkit.classroom.homework import requirements
from nimkit.classroom.homework.run import ENDLESS, Program, Unchecked
from nimkit.classroom.homework.source import read_source
from nimkit.classroom.homework.stick_report import OWN_WORK, RuleResult, StickReport
from nimkit.classroom.homework.trial import Trial, piles
from nimkit.games.sticks.stick_game import Sticks
from nimkit.support.errors import NimkitError, brief, read_seconds, whole_number

SECONDS = 4
LARGEST_TAKE, LARGEST_LEAST = 20, 100
Rule = Callable[[Trial], None]
NEED_NO_GAME = (requirements.has_header, requirements.greets, requirements.is_own_work)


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
    obstacle, settled = _obstacle(trial, named)
    results = [settled.get(name) or _judge(name, rule, trial) for name, rule in named.items()]
    return StickReport(source.path.name, results, obstacle=obstacle)


def _rules(game: Sticks, least: int, own_work: bool) -> dict[str, Rule]:
    usual = game.take == (1, 2, 3) and not game.misere
    named: dict[str, Rule] = {
        "Opens with a comment block": requirements.has_header,
        "Greets the user": requirements.greets,
        f"Asks how many sticks until it gets {least} or more": requirements.asks_for_count,
        "Asks who goes first until it gets c or u": requirements.asks_who_starts,
        "Prints the pile after every move": requirements.prints_pile,
        f"The computer plays {'mod 4' if usual else 'a winning move'}": requirements.plays_well,
        "A bad entry gets a reminder and one more try": requirements.gives_second_try,
        "A second bad entry in a row forfeits": requirements.forfeits,
        "A good second try wipes the slate": requirements.wipes_slate,
        "Announces the right winner": requirements.announces_winner,
    }
    return named | ({OWN_WORK: requirements.is_own_work} if own_work else {})


def _obstacle(trial: Trial, named: dict[str, Rule]) -> tuple[str, dict[str, RuleResult]]:
    """What goes wrong even in a polite game, and the verdicts that follow if it stops all play."""
    needing_a_game = [name for name, rule in named.items() if rule not in NEED_NO_GAME]
    unchecked = {name: RuleResult(name, "not checked") for name in needing_a_game}
    source, plain = trial.program.source, trial.plain
    if source.language == "bash" and re.search(r"(?m)^\s*select \w+ in\b", source.body):
        cure = "ask with read instead"
        return f"asks with select, which the checker cannot follow: {cure}.", unchecked
    under_way = len(plain.typed) > 2 and bool(not plain.trouble or piles(*plain.said[2:]))
    missing = requirements.missing_question(trial)
    if not missing and (
        errors := [run.error for run in trial.games if run.error not in ("", ENDLESS)]
    ):
        return f"{errors[0].rstrip('.')}. Mend that first.", {} if under_way else unchecked
    if not missing and under_way:
        return "", {}
    problem = "Ask how many sticks, then who goes first, and then play the game."
    rule, fault = missing or (requirements.asks_for_count, requirements.Broken(problem, plain))
    name = next(name for name in named if named[name] is rule)
    return "", unchecked | {name: RuleResult(name, "failed", fault.problem, fault.run.transcript)}


def _judge(name: str, rule: Rule, trial: Trial) -> RuleResult:
    try:
        rule(trial)
    except requirements.Broken as fault:
        # An error that a polite game meets too is the cause, and no rule is to blame.
        if (error := fault.run.error) and error in [ENDLESS, *(run.error for run in trial.games)]:
            return RuleResult(name, "not checked", ENDLESS if error == ENDLESS else "")
        return RuleResult(name, "failed", fault.problem, fault.run.transcript)
    except requirements.Unsure as doubt:
        return RuleResult(name, "unsure", str(doubt))
    except Unchecked as reason:
        return RuleResult(name, "not checked", str(reason))
    return RuleResult(name, "passed")
