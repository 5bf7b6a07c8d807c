"""The homework's rules. Each returns quietly, or raises `Broken`, `Unsure` or `Unchecked`."""

import re

from nimkit.classroom.homework import wording
from nimkit.classroom.homework.run import NO_RUN, Run, Unchecked
from nimkit.classroom.homework.trial import PILE, Trial, piles
from nimkit.support.prose import listing, shorten


class Broken(Exception):
    """A rule is broken: how, and the run that shows it."""

    def __init__(self, problem: str, run: Run = NO_RUN, answers: int = 10**6) -> None:
        # What cut the run short is the cause, if that came within so many answers.
        if run.trouble and len(run.typed) <= answers:
            problem = f"The program {run.trouble.rstrip('.')}. {problem}"
        self.problem, self.run = problem, run


class Unsure(Exception):
    """Only a person can tell whether these words keep the rule."""

    def __init__(self, said: list[str], question: str, plain: str) -> None:
        quoted = shorten(" / ".join(said), 200)
        super().__init__(f"A person must read “{quoted}”: {question}? “{plain}” would settle it.")


def has_header(trial: Trial) -> None:
    source = trial.program.source
    filled, loose = wording.read_header(source.header)
    if blank := [f"{label}:" for label in filled if not filled[label]]:
        raise Broken(f"Fill in {listing(blank, 'and')} at the top of the file.")
    if not (missing := [f"{label}:" for label in wording.LABELS if label not in filled]):
        return
    if not filled and re.search(r"(?im)^\W*(name|synopsis) *:", source.body):
        number = source.text[: -len(source.body.lstrip())].count("\n") + 1
        code = shorten(source.code[0], 60)
        raise Broken(f"Line {number}, `{code}`, is above the comment block: move it below.")
    if len(" ".join(loose).split()) < len(missing):
        raise Broken(f"Add {listing(missing, 'and')} to the comments at the top of the file.")
    items = listing([label[:-1].lower() for label in missing], "and")
    raise Unsure(loose, f"does that give the {items}", " ".join(f"# {each} …" for each in missing))


def greets(trial: Trial) -> None:
    said = wording.lines(trial.plain.after(0))
    if not trial.plain.typed and trial.plain.trouble:
        raise Unchecked()
    asked_again = wording.lines(trial.with_extra({0: ["0"]}).after(1))
    before_question = wording.new_in(said[:-1], asked_again)
    if re.search(r"\b(welcome|hello|hi)\b", " ".join(said), re.I) or any(
        not re.match(r"\W*how many", line, re.I) for line in before_question
    ):
        return
    if len(wording.lines(*re.split(r"[.!?,\n]", re.sub(r"\(.*?\)", "", "\n".join(said))))) < 2:
        raise Broken("Print a greeting before the first question.", trial.plain, 0)
    raise Unsure(said, "is that a greeting", "Welcome!")


def missing_question(trial: Trial) -> tuple[object, Broken] | None:
    """The rule whose question is missing, if the program shows that one is."""
    plain, smallest = trial.plain, str(trial.game.take[0])
    bigger = trial.program.run(str(trial.long + 9), *trial.scripts[0][1:])
    if any(shown := piles(*plain.said[1:])) and shown == piles(*bigger.said[1:]):
        problem = f"It played the same game for {trial.long} sticks as for {trial.long + 9}"
        return asks_for_count, Broken(f"{problem}: first ask how many sticks.", plain, 0)
    # With no question in between, the second answer is taken for a move.
    for take in trial.game.take[0], trial.game.take[-1]:
        run = trial.program.run(str(trial.long), str(take), *[smallest] * trial.long)
        before = min(piles(run.after(1)), default=trial.long)
        if [pile for pile in piles(run.after(2)) if pile < before][:1] != [before - take]:
            return None
    problem = "Play began with no question of who goes first: ask it after the number of sticks."
    return asks_who_starts, Broken(problem, run, 0)


def asks_for_count(trial: Trial) -> None:
    least = trial.least
    few = [str(least - 1), "0", str(least // 2), str(least - 1)]
    for bad in (few[:1], ["ten"], [""], [f"-{least + 2}"], [f"{least + 2}.5"], few):
        if run := trial.changed_by({0: bad}):
            problem = f"After {_quoted(bad)} it must ask again, until it gets {least} or more."
            raise Broken(problem, run, len(bad))
    for good in (str(least), str(trial.long + 86)):
        if not trial.changed_by({0: [good]}):
            run = trial.with_extra({0: [good]})
            raise Broken(f"{good} sticks are enough, but it asked again.", run, 0)


def asks_who_starts(trial: Trial) -> None:
    for run, chosen in zip(trial.games, ("user", "computer"), strict=False):
        if len(run.typed) > 2 and trial.first_player(run) != chosen:
            raise Broken(f'After "{run.typed[1]}" the {chosen} must move first.', run, 0)
    for bad in (["x"], [""], ["7", "z", "?", "x"]):
        for game in (0, 1):  # a program may take anything else for "u", or for "c"
            if changed := trial.changed_by({1: bad}, game):
                problem = f"After {_quoted(bad)} it must ask again, until it gets c or u."
                raise Broken(problem, changed, 1 + len(bad))


def prints_pile(trial: Trial) -> None:
    for run in trial.games:
        for turn in trial.turns(run):
            bars, number = "|" * turn.after, f"({turn.after})"
            said = [line.split() for line in run.after(turn.answers).splitlines()]
            if f"{bars} {number}".split() not in said and [bars + number] not in said:
                pile = f"{bars} {number}".strip()
                problem = f"After the {turn.player}'s move, print {pile} on a line of its own."
                raise Broken(problem, run, turn.answers)
    if not any(map(trial.turns, trial.games)):
        raise Unchecked()


def plays_well(trial: Trial) -> None:
    if not any(piles(*trial.plain.said[2:])):
        raise Unchecked("First print the pile as asked, which shows what the computer took.")
    can_start = any(turn.answers == 2 for turn in trial.turns(trial.games[1]))
    for run in trial.games:
        turns = trial.turns(run)
        moves = [(each.before, each.after) for each in turns if each.player == "computer"]
        if turns and run.typed[1] == "c" and turns[0].player == "user" and can_start:
            moves.insert(0, (turns[0].before, turns[0].before))
        for before, after in moves:
            if before - after not in (right := trial.right_moves(before)):
                problem = f"From {before} the computer must take {listing(right)}"
                raise Broken(f"{problem}, but the pile went to {after}.", run, 0)
        if not turns or trial.game.moves(turns[-1].after):
            raise Broken("The game ended while there was still a move to make.", run)


def gives_second_try(trial: Trial) -> None:
    options = listing(trial.game.take, most=99)
    for bad in trial.bad_moves():
        if run := trial.changed_by({2: [bad]}):
            raise Broken(
                f"It must refuse the move {_quoted([bad])}, and give one more try.", run, 3
            )
    for game in (1, 2):  # where the second try is not the smallest move
        if run := trial.changed_by({2: ["x"]}, game):
            raise Broken("A good second try must be played just as it was typed.", run, 3)
    for bad in trial.bad_moves():
        run = trial.with_extra({2: [bad]})
        if not wording.lists_options(PILE.sub("", run.after(3)), trial.game.take):
            if said := wording.new_in(wording.lines(run.after(3)), wording.lines(*run.said[:3])):
                raise Unsure(said, "does that give the options", f"Please take {options}.")
            raise Broken(f"After the move {_quoted([bad])}, say to take {options}.", run, 0)


def forfeits(trial: Trial) -> None:
    refused, farewells = trial.refused_moves(), []
    pairs = [(2, [refused[0], bad]) for bad in refused] + [(3, [refused[-1], refused[0]])]
    for at, bad in pairs:
        run, second = trial.with_extra({at: bad}), at + 2
        played_on = set(piles(*run.said[second:])) - {trial.long, 0, *piles(*run.said[:second])}
        if not _ends_by(run, second) or played_on:
            problem = f"After {_quoted(bad)} in a row the user forfeits, and the program must end."
            raise Broken(problem, run, second)
        said = wording.new_in(wording.lines(run.after(second)), wording.lines(run.after(at + 1)))
        if "user" in wording.winners(said):
            raise Broken("The user has forfeited, but it says that the user wins.", run)
        if not said:
            raise Broken("After the second bad entry, say that the user has forfeited.", run)
        farewells += [said]
    for said in farewells:
        if not wording.says(said, wording.FORFEIT):
            raise Unsure(said, "does that tell the user of a forfeit", "You forfeit.")


def wipes_slate(trial: Trial) -> None:
    bad = trial.refused_moves()[:1]
    if run := trial.changed_by({2: bad, 3: bad, 4: bad}):
        raise Broken("After a good second try, the next bad entry must get a new try too.", run, 0)


def announces_winner(trial: Trial) -> None:
    games = [(run, turns[-1]) for run in trial.games if (turns := trial.turns(run))]
    games = [(run, last) for run, last in games if not trial.game.moves(last.after)]
    if not games:
        raise Unchecked("No game reached its end.")
    chatter = wording.lines(*(said for run, last in games for said in run.said[: last.answers]))
    endings = []
    for run, last in games:
        winner = "user" if (last.player == "user") != trial.game.misere else "computer"
        endings += [(winner, wording.new_in(wording.lines(*run.said[last.answers :]), chatter))]
    for (run, last), (winner, said) in zip(games, endings, strict=True):
        rivals = [line for other, lines in endings if other != winner for line in lines]
        named = wording.winners(said)
        if named - {winner} or not (named or set(said) - set(rivals)):
            problem = f"The {winner} won this game, so say that the {winner} wins, and nobody else."
            raise Broken(problem, run, last.answers)
        if not _ends_by(run, last.answers):
            raise Broken("Once the winner is announced, the program must end.", run, last.answers)
    if unread := {winner: said for winner, said in endings if not wording.winners(said)}:
        told = [f"{' '.join(said)} [the {winner} had won]" for winner, said in unread.items()]
        raise Unsure(told, "does that name the right winner", "You win.” and “The computer wins.")


def is_own_work(trial: Trial) -> None:
    if trial.program.uses_nimkit(*trial.scripts[1]):
        raise Broken("The program hands its work to nimkit: write the game yourself.")


def _ends_by(run: Run, answers: int) -> bool:
    """Did it end after so many answers? One more is let pass: "Press Enter to leave"."""
    return not run.trouble and answers <= len(run.typed) <= answers + 1


def _quoted(answers: list[str]) -> str:
    return ", ".join(f'"{answer}"' if answer else '"" (just Enter)' for answer in answers)
