"""The answers that we type to a stick program.

Wording is the student's own. So to learn whether a bad answer was refused, we play the same
game with it and without it: if it was, the two games are the same.
"""

import re

from nimkit.referee.homework.reading import piles
from nimkit.referee.homework.run import Program, Run, Unchecked

ONES = ("1",) * 14  # always legal, and enough to finish whatever the computer does
PLAIN = ("14", "u", *ONES)
# Between them: each side starts, each side wins, and the computer meets every remainder.
GAMES = [
    PLAIN,
    ("14", "c", "1", "2", "3", *ONES),
    ("13", "u", "1", "3", "3", "3", *ONES),
    ("12", "c", "3", "3", "3", *ONES),
    ("23", "c", "3", "2", "1", "3", "2", *ONES),
]


def bad_moves(program: Program) -> tuple[str, ...]:
    """Entries that are no move. A script that reads a single key would see only the 1 of 12."""
    one_key = re.search(r"\bread\b.* -\w*[nN] ?1\b", program.source.text)
    return ("4", "0", "-1", *(() if one_key else ("12",)), "x", "")


def got_under_way(run: Run) -> bool:
    """Did a game get under way at all?"""
    return len(run.typed) > 2 and bool(not run.trouble or piles("".join(run.said[2:])))


def _plain_game(program: Program) -> Run:
    if not got_under_way(run := program.run(*PLAIN)):
        raise Unchecked("First get a whole game to run.")
    return run


def whole_games(program: Program) -> list[Run]:
    """A run for each of `GAMES`."""
    _plain_game(program)
    return [program.run(*game) for game in GAMES]


def with_extra(extra: dict[int, list[str]], game: tuple[str, ...]) -> list[str]:
    """The answers of `game`, with extra ones before those at the given places."""
    return [each for at, answer in enumerate(game) for each in [*extra.get(at, []), answer]]


def changed_by(
    program: Program, extra: dict[int, list[str]], game: tuple[str, ...] = PLAIN
) -> Run | None:
    """The run with these extra answers, unless they were refused and the game went as before."""
    _plain_game(program)
    plain, run = program.run(*game), program.run(*with_extra(extra, game))
    added = sum(map(len, extra.values()))
    start = int(game[0])

    def course(run: Run, skipped: int) -> tuple[object, ...]:
        shown = [pile for pile in piles("".join(run.said[2:])) if pile != start]
        return shown, len(run.typed) - skipped, run.trouble

    return run if course(run, added) != course(plain, 0) else None


def refused_moves(program: Program) -> list[str]:
    """The bad moves that it survives, so that one fault is not counted against three rules."""
    refused = [bad for bad in bad_moves(program) if not changed_by(program, {2: [bad]})]
    if not refused:
        raise Unchecked("First give the user one more try.")
    return refused
