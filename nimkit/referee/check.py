"""`check`: try a strategy in every position, and find the shortest game that beats it."""

from collections import deque

from nimkit.games.checks import read_position
from nimkit.games.game import Game, Move, Position
from nimkit.games.match import Match
from nimkit.pictures.prose import count
from nimkit.pictures.words import position_words
from nimkit.referee.mistakes import Mistake
from nimkit.referee.report import Report
from nimkit.referee.tabulate import DICE_CURE, Table, tabulate
from nimkit.solvers.budget import Budget
from nimkit.solvers.general import Solver
from nimkit.solvers.solution import remembering
from nimkit.solvers.survey import Survey, survey
from nimkit.strategies.player import Player, Strategy
from nimkit.strategies.slips import Slip

State = tuple[int, Position, bool]  # the strategy's seat, the position, and whether it is to move


def check(
    game: Game, strategy: Strategy, *, seconds: float = 5, limit: int | None = None
) -> Report:
    """Try `strategy` in every position, in both seats, following every tie-break.

    The report's `.verdict` is "not attempted", "broken", "beatable", "sound" or "perfect".
    A move may take `seconds`.

    >>> from nimkit import Sticks
    >>> report = check(Sticks(6), lambda sticks: 1)
    >>> report.verdict, report.counterexample.moves
    ('beatable', (1, 1, 1, 3))
    """
    start = read_position(game)
    player = Player(game, strategy, seconds)
    with Budget(f"Checking every position of {type(game).__name__}", limit) as budget:
        moves = survey(game, start, budget)
    report = Report(game, player, positions=sum(map(bool, moves.values())))
    try:
        with remembering():
            table = tabulate(player, moves)
    except Slip as slip:
        report.verdict, report.slip = "not attempted" if slip.blank else "broken", slip
    else:
        _judge(report, table, moves, Solver(game, limit))
    if printed := player.take_printed():
        report.remarks.append(printed)
    return report


def _judge(report: Report, table: Table, moves: Survey, solver: Solver) -> None:
    value, slow = solver.value, []
    for position, offered in table.weights.items():
        legal, worth = moves[position], value(position)
        if bad := [move for move in offered if -value(legal[move]) < worth]:
            report.mistakes.append(_mistake(solver, position, legal, bad[0]))
        elif worth > 0 and _dawdles(solver, position, [legal[move] for move in offered]):
            slow.append(position)
    report.verdict = "sound" if report.mistakes else "perfect"
    if report.mistakes and (beaten := _shortest_defeat(table, moves, solver)):
        report.verdict, report.seat = "beatable", beaten[0]
        match = report.counterexample = Match(report.game, moves=beaten[1])
        played = list(enumerate(zip(match.positions, match.moves, strict=False), 1))
        report.first_wrong = next(
            (number, _mistake(solver, position, moves[position], move))
            for number, (position, move) in played[report.seat - 1 :: 2]
            if -value(moves[position][move]) < value(position)
        )
    if slow:
        report.remarks.append(
            f"In {count(len(slow), 'position')}, such as {position_words(report.game, slow[-1])}, "
            "it may win more slowly than it could. That is no mistake."
        )
    if table.rolls_dice:
        report.remarks.append(
            f"{report.name} seems to roll its own dice, so this check was only a sample. "
            f"For a full check, {DICE_CURE}."
        )


def _mistake(
    solver: Solver, position: Position, legal: dict[Move, Position], played: Move
) -> Mistake:
    worth = solver.value(position)
    better = [move for move, after in legal.items() if -solver.value(after) == worth]
    return Mistake(position, played, better, worth, -solver.value(legal[played]))


def _dawdles(solver: Solver, position: Position, choices: list[Position]) -> bool:
    return 1 + max(solver.distance(after) or 0 for after in choices) != solver.distance(position)


def _shortest_defeat(table: Table, moves: Survey, solver: Solver) -> tuple[int, list[Move]] | None:
    """The strategy's seat and the moves, found by trying both seats together, shortest first."""
    start = next(iter(moves))
    came_from: dict[State, tuple[State, Move] | None] = {
        (1, start, True): None,
        (2, start, False): None,
    }
    waiting = deque(came_from)
    while waiting:
        state = seat, position, its_turn = waiting.popleft()
        due = solver.value(start) * (1 if seat == 1 else -1)
        if not moves[position] and solver.value(position) * (1 if its_turn else -1) < due:
            played = []
            while link := came_from[state]:
                state, move = link
                played.append(move)
            return seat, played[::-1]
        for move in table.weights.get(position, ()) if its_turn else moves[position]:
            if (after := (seat, moves[position][move], not its_turn)) not in came_from:
                came_from[after] = state, move
                waiting.append(after)
    return None
