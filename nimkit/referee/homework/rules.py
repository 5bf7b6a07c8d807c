"""The rules of the stick dialogue. Each function returns quietly, or raises `Broken`."""

import re

from nimkit.referee.homework.reading import (
    Turn,
    announces_forfeit,
    first_player,
    named_winners,
    piles,
    remarks,
    turns,
)
from nimkit.referee.homework.run import Program, Run, Unchecked
from nimkit.referee.homework.scripts import (
    GAMES,
    PLAIN,
    bad_moves,
    changed_by,
    got_under_way,
    refused_moves,
    whole_games,
    with_extra,
)


class Broken(Exception):
    """A rule is broken: how, and the run that shows it."""

    def __init__(self, problem: str, run: Run | None = None) -> None:
        self.problem, self.run = problem, run


def greets(program: Program) -> None:
    run = program.run(*PLAIN)
    opening = run.after(0).lower()
    sentences = [each for each in re.split(r"\n|[.!] ", opening) if re.search(r"[^\W\d]", each)]
    before_question = len(sentences) > 1 and "how many" not in sentences[0]
    if not (before_question or re.search(r"\b(welcome|hello|hi|hey|greetings)\b", opening)):
        raise Broken(_or_trouble(run, 0, "Print a greeting before the first question."), run)


def asks_for_count(program: Program) -> None:
    if not got_under_way(run := program.run(*PLAIN)):
        problem = "Ask how many sticks, then who goes first, and then play the game."
        raise Broken(_or_trouble(run, len(run.typed), problem), run)
    for bad in (["9"], ["ten"], [""], ["-12"], ["12.5"], ["3", "0", "7", "9"]):
        if changed := changed_by(program, {0: bad}):
            problem = f"After {_quoted(bad)} it must ask again, until it gets 10 or more."
            raise Broken(_or_trouble(changed, len(bad), problem), changed)
    for good in ("10", "100"):
        if not changed_by(program, {0: [good]}):
            raise Broken(
                f"{good} sticks are enough, but it asked again.", program.run(good, *PLAIN)
            )


def asks_who_starts(program: Program) -> None:
    for run, chosen in zip(whole_games(program), ("user", "computer"), strict=False):
        if len(run.typed) > 2 and first_player(run) != chosen:
            raise Broken(f'After "{run.typed[1]}" the {chosen} must move first.', run)
    for bad in (["x"], [""], ["7", "z", "?", "x"]):
        # Try both answers after it: a program may take anything else for "u", or for "c".
        for game in GAMES[:2]:
            if changed := changed_by(program, {1: bad}, game):
                problem = f"After {_quoted(bad)} it must ask again, until it gets c or u."
                raise Broken(_or_trouble(changed, 1 + len(bad), problem), changed)


def prints_pile(program: Program) -> None:
    for run in whole_games(program):
        for turn in turns(run):
            bars, number = "|" * turn.after, f"({turn.after})"
            lines = [line.split() for line in run.after(turn.answers).splitlines()]
            if f"{bars} {number}".split() not in lines and [bars + number] not in lines:
                pile = f"{bars} {number}".strip()
                problem = f"After the {turn.player}'s move, print {pile} on a line of its own."
                raise Broken(_or_trouble(run, turn.answers, problem), run)


def plays_mod4(program: Program) -> None:
    for run in whole_games(program):
        game = list(turns(run))
        if game and run.typed[1] == "c" and game[0].player == "user" and _can_start(program):
            game.insert(0, Turn("computer", game[0].before, game[0].before, 2))  # it took none
        for turn in game:
            right, taken = turn.before % 4 or 1, turn.before - turn.after
            if turn.player == "computer" and taken != right:
                problem = f"From {turn.before} the computer must take {right}, but it took {taken}."
                raise Broken(problem, run)
        if not game or game[-1].after:
            problem = "The game ended too soon for a computer that plays mod 4."
            raise Broken(_or_trouble(run, len(run.typed), problem), run)


def gives_second_try(program: Program) -> None:
    for bad in bad_moves(program):
        if run := changed_by(program, {2: [bad]}):
            problem = f"After the move {_quoted([bad])} the user must get one more try."
            raise Broken(_or_trouble(run, 3, problem), run)
        run = program.run(*with_extra({2: [bad]}, PLAIN))
        reminder = re.sub(r"\|\s*\(\d+\)", "", run.after(3))
        named = set(re.findall(r"\d+|\bone\b|\bthree\b", reminder.lower()))
        if not (named & {"1", "one"} and named & {"3", "three"}):
            problem = f"After the move {_quoted([bad])}, say that the options are 1, 2 and 3."
            raise Broken(problem, run)


def forfeits(program: Program) -> None:
    refused = refused_moves(program)
    for at, bad in ((2, [refused[0]] * 2), (3, [refused[-1], refused[0]])):
        run, second = program.run(*with_extra({at: bad}, PLAIN)), at + 2
        played_on = set(piles("".join(run.said[second:]))) - {
            14,
            *piles("".join(run.said[:second])),
        }
        if run.trouble or not _ends_by(run, second) or played_on - {0}:
            problem = f"After {_quoted(bad)} in a row the user forfeits, and the program must end."
            raise Broken(_or_trouble(run, second, problem), run)
        farewell = remarks(run.after(second)) - remarks(run.after(second - 1))
        if not announces_forfeit(farewell):
            raise Broken("After the second bad entry, say that the user has forfeited.", run)


def wipes_slate(program: Program) -> None:
    bad = refused_moves(program)[:1]
    if run := changed_by(program, {2: bad, 3: bad, 4: bad}):
        raise Broken("After a good second try, the next bad entry must get a new try too.", run)


def announces_winner(program: Program) -> None:
    games = [(run, list(turns(run))) for run in whole_games(program)]
    finished = [(run, game[-1]) for run, game in games if game and game[-1].after == 0]
    if not finished:
        raise Unchecked("No game reached the last stick.")
    chatter = remarks("\n".join(said for run, end in finished for said in run.said[: end.answers]))
    endings = [(run, end, remarks("\n".join(run.said[end.answers :]))) for run, end in finished]
    for run, end, ending in endings:
        named = named_winners(ending - chatter)
        # In words that we do not know, an announcement is what is said only when this side wins.
        rivals = (lines for _, other, lines in endings if other.player != end.player)
        if end.player not in named and (named or not ending.difference(chatter, *rivals)):
            problem = f"The {end.player} took the last stick, so say that the {end.player} wins."
            raise Broken(_or_trouble(run, end.answers, problem), run)
        if run.trouble or not _ends_by(run, end.answers):
            problem = "Once the winner is announced, the program must end."
            raise Broken(_or_trouble(run, end.answers, problem), run)


def _can_start(program: Program) -> bool:
    """Does the computer ever move first?"""
    run = program.run(*GAMES[1])
    return len(run.typed) > 2 and first_player(run) == "computer"


def _ends_by(run: Run, answers: int) -> bool:
    """Did it end after so many answers? One more is let pass: "Press Enter to leave"."""
    return answers <= len(run.typed) <= answers + 1


def _or_trouble(run: Run, answers: int, problem: str) -> str:
    """`problem`, after what cut the run short if that happened within so many answers."""
    cut_short = run.trouble and len(run.typed) <= answers
    return f"The program {run.trouble.rstrip('.')}. {problem}" if cut_short else problem


def _quoted(answers: list[str]) -> str:
    return ", ".join(f'"{answer}"' if answer else '"" (just Enter)' for answer in answers)
