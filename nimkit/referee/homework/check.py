"""Check a student's own stick program, rule by rule."""

import os
from pathlib import Path

from nimkit.games.errors import NimkitError, brief
from nimkit.pictures.prose import listing
from nimkit.referee.homework import rules as dialogue
from nimkit.referee.homework.borrowing import borrows_nimkit
from nimkit.referee.homework.obstacles import obstacle
from nimkit.referee.homework.report import RuleResult, StickReport
from nimkit.referee.homework.rules import Broken
from nimkit.referee.homework.run import Program, Unchecked
from nimkit.referee.homework.source import read_source
from nimkit.strategies.watched import read_seconds

SECONDS = 4


def has_opening(program: Program) -> None:
    if missing := program.source.missing_from_opening():
        raise Broken(
            f"The comments at the top of the file lack the {listing(missing, 'and')}: "
            f'give each item after its label, such as "# {missing[0].split()[0].capitalize()}:".'
        )


def is_own_work(program: Program) -> None:
    if borrows_nimkit(program.source):
        raise Broken("The program hands its work to nimkit: write the game yourself.")


RULES = {
    "Opens with a comment block": has_opening,
    "Greets the user": dialogue.greets,
    "Asks how many sticks until it gets 10 or more": dialogue.asks_for_count,
    "Asks who goes first until it gets c or u": dialogue.asks_who_starts,
    "Prints the pile after every move": dialogue.prints_pile,
    "The computer plays mod 4": dialogue.plays_mod4,
    "A bad entry gets a reminder and one more try": dialogue.gives_second_try,
    "A second bad entry in a row forfeits": dialogue.forfeits,
    "A good second try wipes the slate": dialogue.wipes_slate,
    "Announces the right winner": dialogue.announces_winner,
}


def check_stick(
    path: str | os.PathLike[str], *, seconds: float = SECONDS, own_work: bool = False
) -> StickReport:
    """Play against your own stick program, in Python or bash, and report on each rule.

    The program is run some thirty times in a temporary folder, and has `seconds` for each game.
    Its wording is up to you. `own_work=True` adds the rule that it may not use nimkit.
    The report has `.passed` and `.rules`, each with `.name`, `.passed`, `.problem` and
    `.transcript`. The program runs with your own rights, so read a stranger's first.
    """
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise NimkitError(
            f'Give the name of a file, as in check_stick("stick.py"), not {brief(path)}.'
        )
    seconds = read_seconds(seconds)
    source = read_source(Path(path))
    rules = RULES | ({"Works without nimkit": is_own_work} if own_work else {})
    if not source.attempted:
        blank = [RuleResult(name, False, "not attempted yet", checked=False) for name in rules]
        return StickReport(source.path.name, blank, attempted=False)
    program, results = Program(source, seconds), []
    in_the_way = obstacle(program)
    for name, rule in rules.items():
        try:
            if in_the_way and rule not in (has_opening, is_own_work):
                raise Unchecked()
            rule(program)
            results.append(RuleResult(name, True))
        except Broken as fault:
            transcript = fault.run.transcript if fault.run else ""
            results.append(RuleResult(name, False, fault.problem, transcript))
        except Unchecked as reason:
            results.append(RuleResult(name, False, str(reason), checked=False))
    return StickReport(source.path.name, results, obstacle=in_the_way)
