"""`check`: try a strategy in every position, and find the shortest game that beats it."""

from collections.abc import Iterable
from typing import Any

from nimkit.core.errors import TooBig, brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.game_check import check_rules
from nimkit.core.match import Match
from nimkit.core.solver.backwards import Survey, decisions
from nimkit.core.solver.game_values import Solved
from nimkit.core.solver.loops import find_loop, repeat_words
from nimkit.core.strategy import Strategy
from nimkit.core.support.limits import Budget
from nimkit.core.support.prose import count
from nimkit.core.support.tool_cache import caching
from nimkit.core.validation import read_position
from nimkit.drawing.boards import look
from nimkit.referee.conduct import Conduct
from nimkit.referee.defeats import shortest_defeat
from nimkit.referee.guard.player import Player
from nimkit.referee.guard.student_errors import StudentError
from nimkit.referee.guard.watchdog import watch
from nimkit.referee.guard.watched import limits_are_fixed
from nimkit.referee.mistakes import Mistake
from nimkit.referee.report import Report
from nimkit.referee.tabulate import ANY_ORDER, RANDOM_CURE, Table, changes_its_mind, tabulate


@caching()
def check(
    game: Game,
    strategy: Strategy,
    *,
    position: Any = None,
    seconds: float = 5,
    limit: int | None = None,
) -> Report:
    """Try `strategy` in every position, in both seats, following every tie-break.

    The report's `.verdict` is "not attempted", "broken", "beatable", "sound" or "perfect".
    It works from the end of the game back to the start, or to `position`. A move may take
    `seconds`. With dice, a move is right if no other has a higher expected value. In a game that
    can repeat, it is a mistake to keep a won value and never win.

    >>> from nimkit import Sticks
    >>> report = check(Sticks(6), lambda sticks: 1)
    >>> report.verdict, report.counterexample.moves
    ('beatable', (1, 1, 1, 3))
    """
    start = read_position(game, position)
    player = Player(game, strategy, seconds)
    task = f"Checking every position of {type(game).__name__}"
    try:
        solved = Solved(game, start, task, limit)
    except TooBig as error:
        name = player.name if player.name.isidentifier() else "strategy"
        instead = f"nk.tournament(game, [{name}, nk.mcts(100), nk.mcts(1000)])"
        raise type(error)(f"{error} To see how well it plays, run {instead}.") from None
    asked = decisions(game, solved.end_first)
    report = Report(game, player, positions=len(asked))
    answered: Table = {}
    try:
        sampled = tabulate(player, asked, answered)
    except StudentError as failure:
        report.verdict, report.failure = "not attempted" if failure.blank else "broken", failure
        if failure.stopped:
            with Budget(task, limit):
                _say_what_held(report, Conduct(answered, solved))
        else:
            _explain(report, failure, player, answered, decisions(game, solved.moves))
    else:
        with Budget(task, limit):
            _judge(report, Conduct(answered, solved))
        if sampled:
            report.remarks.append(
                f"{report.name} gave different answers at one position, so this check was only a "
                f"sample. For a full check, {RANDOM_CURE}. {ANY_ORDER}"
            )
    repeats = repeat_words(game, solved.loop and (find_loop(game) or solved.loop))
    report.remarks += filter(None, [repeats, check_rules(game), player.take_printed()])
    return report


def _explain(
    report: Report, failure: StudentError, player: Player, answered: Table, moves: Survey
) -> None:
    """Show a fault where it comes nearest to the start, for there it is easiest to see."""
    if changes_its_mind(player, answered):
        report.remarks.append(
            "Asked again, it changed an earlier answer. Positions come in any order."
        )
        return
    unanswered = [each for each in moves if each not in answered]
    try:
        with player.muffled():
            watch(lambda: [player.weights(each) for each in unanswered])
    except StudentError as earliest:
        if not earliest.stopped:
            report.failure, earliest.blank = earliest, failure.blank


def _say_what_held(report: Report, conduct: Conduct) -> None:
    """Slow is not wrong, so judge the answers that came in time."""
    report.mistakes, answered = _mistakes(conduct), conduct.table
    if not answered:
        return
    found = "all those answers are right. Slow is not wrong"
    if report.mistakes:
        found = f"{len(report.mistakes):,} of those answers can go wrong"
    told = (
        f"Working back from the end of the game, it had answered in {len(answered):,} of "
        f"{count(report.positions, 'position')}, and {found}."
    )
    if not limits_are_fixed.get():
        earliest = next(reversed(answered))
        told += f" For a verdict from a later start, add position={brief(earliest, 500)}."
    report.remarks.append(told)


def _judge(report: Report, conduct: Conduct) -> None:
    table, solved = conduct.table, conduct.solved
    report.mistakes = _mistakes(conduct)
    report.verdict = "sound" if report.mistakes else "perfect"
    if report.mistakes and (beaten := shortest_defeat(conduct)):
        report.verdict, report.seat, report.expects = "beatable", beaten.seat, beaten.expects
        match = report.counterexample = Match(report.game, solved.start, beaten.moves)
        played = enumerate(zip(match.positions, match.moves, match.movers, strict=False), 1)
        report.first_wrong = next(
            (number, mistake)
            for number, (position, move, mover) in played
            if mover == report.seat and position in table
            if (mistake := conduct.mistake(position, [move]))
        )
    if solved.turns.has_dice:
        return  # no win has a length
    wrong = {mistake.position for mistake in report.mistakes}
    won = [at for at in solved.moves if at in table and at not in wrong and solved.values[at] > 0]
    if slow := [at for at in won if _dawdles(solved, at, table[at])]:
        one = look(report.game, slow[0])
        example = "" if one.text_rows() else f", such as {one.words()},"
        report.remarks.append(
            f"In {count(len(slow), 'position')}{example} it may win more slowly than it could. "
            "That is no mistake."
        )


def _mistakes(conduct: Conduct) -> list[Mistake]:
    """A wrong move for each position that has one, nearest to the start first."""
    table = conduct.table
    found = (conduct.mistake(at, table[at]) for at in conduct.solved.moves if at in table)
    return list(filter(None, found))


def _dawdles(solved: Solved, position: Position, offered: Iterable[Move]) -> bool:
    longest = max(solved.lengths[solved.moves[position][move]] for move in offered)
    return 1 + longest != solved.lengths[position]
