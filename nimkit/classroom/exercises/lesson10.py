"""The checks of lesson 10: estimates, playouts, searches to a depth and the tournament entry."""

import re
import time
from collections import Counter
from functools import partial
from math import floor, sqrt
from pathlib import Path
from random import Random

from nimkit.classroom.checks.check_function import (
    Call,
    check_function,
    mistaken_move,
    with_printed,
    with_remark,
)
from nimkit.classroom.checks.number_trees import DEEPEST
from nimkit.classroom.exercises.inputs import places, win_or_lose_places
from nimkit.classroom.exercises.written_file import missing
from nimkit.core.errors import brief, is_number
from nimkit.core.game import Game, Position
from nimkit.core.searches.minimax import minimax
from nimkit.core.solver.solution import solve
from nimkit.core.strategy import Function, bind, name_of
from nimkit.core.support.prose import count, listing
from nimkit.core.validation import find_move
from nimkit.games.connect_four import ConnectFour
from nimkit.games.number_tree import NumberTree
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe.game import TicTacToe
from nimkit.referee.feedback import UNTRIED, Feedback, drawn, judged
from nimkit.referee.files.disk import text_of
from nimkit.referee.files.entries import gather, load
from nimkit.referee.guard.own_work import unaided
from nimkit.referee.guard.student_errors import StudentError, is_stub
from nimkit.referee.guard.watchdog import attempt
from nimkit.referee.spy import spied_on
from nimkit.referee.tournaments.jobs import too_slow
from nimkit.strategies.play_out import play_out
from nimkit.strategies.simple import lookahead, random_move

BOARD, RACK = TicTacToe(), ConnectFour()
GOAL = 70  # per cent of the points
FEWEST_GAMES, MOST_GAMES = 10, 30
CLEAR_LEAD = 5  # open lines
SAMPLES = 500
ENTRY_GAMES, ENTRY_POINTS = 8, 7
MOST_LOOKS = 100  # at the pretend clock, in one call


def _faulty_guesses(guess: Function, boards: list[str]) -> Feedback | None:
    """Feedback if a guess is out of range, or if all of them for one mark are the same."""
    student, ask = Call(name_of(guess)), bind(RACK, guess, "guess")
    worths: dict[str, list[float]] = {"X": [], "O": []}
    for board in boards:
        worth = attempt(student, (RACK, board), partial(ask, board))
        if not (is_number(worth) and -1 < worth < 1):
            told = f"gave {brief(worth)}: return a number strictly between −1 and 1"
            if is_number(worth) and abs(worth) > 1:
                told += ". Dividing every total by one large number keeps them in order"
            return judged(False, f"Here {student.name} {told}.", drawn(RACK, board))
        worths[RACK.turn(board)].append(worth)
    for mark, its in worths.items():
        if len(set(its)) == 1:
            told = f"gave {its[0]} for all {len(its):,} boards with {mark} to move"
            return judged(False, f"{student.name} {told}, so it cannot tell them apart.")
    return None


def _open_lines(board: str, mark: str) -> int:
    """The lines that have discs of this mark, and no others."""
    return sum({board[cell] for cell in line} - {"."} == {mark} for line in RACK.lines)


def _twins(boards: list[str], mover: str) -> list[tuple[str, str]]:
    """Pairs of boards with the discs' colours swapped. The first is far better for the `mover`."""
    pairs = []
    for board in (each for each in boards if RACK.turn(each) == "X"):
        pair = [board, board.translate(str.maketrans("XO", "OX"))]
        if mover == "O":  # X drops a disc at the edge of both
            pair = [RACK.moves(each).get(0, "") for each in pair]
        if all(each and RACK.moves(each) for each in pair):
            worse, better = sorted(pair, key=RACK.estimate)
            if _open_lines(better, mover) - _open_lines(worse, mover) >= CLEAR_LEAD:
                pairs.append((better, worse))
    return pairs


def _wrong_side(guess: Function, boards: list[str]) -> Feedback | None:
    """Feedback unless it mostly prefers the boards that are better for the player to move."""
    student, ask = Call(name_of(guess)), bind(RACK, guess, "guess")
    for mover in "XO":
        pairs = _twins(boards, mover)
        worths = [[attempt(student, (RACK, at), partial(ask, at)) for at in pair] for pair in pairs]
        higher, lower = sum(a > b for a, b in worths), sum(a < b for a, b in worths)
        if higher <= lower:
            return judged(
                False,
                f"The check took {len(pairs)} boards where {mover} is to move and has far more of "
                f"the open lines, and the same boards with the colours swapped. {student.name} "
                f"rated the first higher {count(higher, 'time')}, and lower {lower}. "
                "A higher number must mean better for the player to move.",
            )
    return None


def evaluation(evaluate: Function) -> Feedback:
    """An estimate for Connect Four that helps a search of two moves to beat one without it."""
    games = [play_out(RACK, random_move, random_move, seed=seed) for seed in range(40)]
    boards = [board for match in games for board in match.positions[:-1]]
    if fault := _faulty_guesses(evaluate, boards) or _wrong_side(evaluate, boards):
        return fault
    helped, plain = lookahead(2, evaluate), lookahead(2)
    points = {1: 0.0, 2: 0.0}
    for played in range(1, MOST_GAMES + 1):  # in each seat
        for seat, players in (1, (helped, plain)), (2, (plain, helped)):
            winner = play_out(RACK, *players, seed=played - 1).winner
            points[seat] += {seat: 1, None: 0.5}.get(winner, 0)
        share = 50 * sum(points.values()) / played
        if played >= FEWEST_GAMES and abs(share - GOAL) >= 20:  # or else luck might decide
            break
    told = (
        f"Against the same search with no guess, it took {points[1]:g} of {played} points "
        f"as X, and {points[2]:g} as O. That is {floor(share)}%, and the goal is {GOAL}%."
    )
    return judged(share >= GOAL, told)


def _chances(game: Game, position: Position) -> dict[float, float]:
    """The exact chance of each result of a playout, for the player to move."""
    if not (moves := game.moves(position)):
        return {game.score(position): 1}
    below = [_chances(game, after) for after in moves.values()]
    return {
        result: sum(each.get(-result, 0) for each in below) / len(below) for result in (1, 0, -1)
    }


def playout(function: Function) -> Feedback:
    """Exactly right where the result is certain, and as often as it should be where it is not."""
    certain = [place for place in win_or_lose_places() if 1 in _chances(*place).values()]
    feedback = check_function(function, lambda game, at: solve(game).value(at), certain)
    if not feedback.passed:
        return feedback
    asked: list[tuple[str, Position]] = []
    spy = spied_on(BOARD, lambda *question: asked.append(question))
    student, case = Call(name_of(function)), (BOARD, "XO..X...O")
    attempt(student, case, partial(function, spy, case[1]))
    finished = {at for question, at in asked if question == "score" and not BOARD.moves(at)}
    if len(finished) > 1:
        told = f"asked for the scores of {len(finished)} finished games, but a playout plays one"
        return judged(
            False, f"{student.lead(case)} {told}: choose a move first, and follow only it."
        )
    attempt(student, (RACK, RACK.start), partial(function, RACK, RACK.start))
    # In each of these trees, one leaf alone gives its result.
    trees = [[1, -1], [1, 0, -1], [[1, 0], [0, -1]], [0, [0, [1, -1]]], [1, 0, 0, 0, 0, 0, -1]]
    cases: list[tuple[Game, Position]] = [(Sticks(3), 3), (BOARD, "XO..X...O")]
    for game, at in cases + [(NumberTree(tree), ()) for tree in trees]:
        student, call = Call(name_of(function)), partial(function, game, at)
        if mistake := mistaken_move(function, (game, at)):
            return judged(False, f"{student.lead((game, at))} {mistake}.")
        results = [attempt(student, (game, at), call) for _ in range(SAMPLES)]
        lead = f"In {SAMPLES} calls, {student.lead((game, at))}"
        if strays := [each for each in results if each not in (-1, 0, 1)]:
            return judged(False, f"{lead} once gave {brief(strays[0])}: a game ends in 1, 0 or -1.")
        if len(seen := Counter(results)) == 1:
            return judged(False, f"{lead} always gave {results[0]}, but random play does not.")
        for result, chance in _chances(game, at).items():
            if abs(seen[result] - SAMPLES * chance) > 4.5 * sqrt(SAMPLES * chance * (1 - chance)):
                told = f"gave {result} in {seen[result]} of them, but random play gives it in"
                return judged(False, f"{lead} {told} about {SAMPLES * chance:.0f}.")
    return judged(True, "Its results agree with the exact odds of random play.")


def _estimate(game: Game, position: Position) -> float:
    """A guess that means nothing, so that each depth has its own best move."""
    return Random(str(position)).randint(-999, 999) / 1000


def depth_limited(search: Function) -> Feedback:
    """Minimax that stops at a depth, and asks there for an estimate."""
    asked: dict[Position, float] = {}

    def estimate(game: Game, position: Position) -> float:
        return asked.setdefault(position, _estimate(game, position))

    def right(game: Game, position: Position, depth: int, evaluate: Function) -> float:
        moves = game.moves(position)
        if not moves or depth == 0:
            return estimate(game, position) if moves else game.score(position)
        return max(-right(game, after, depth - 1, evaluate) for after in moves.values())

    cases = [(*place, depth, estimate) for place in places() for depth in (0, 1, 2, 3, 5, DEEPEST)]
    cases += [(RACK, RACK.start, depth, estimate) for depth in range(4)]
    feedback = check_function(search, right, cases)
    asked.clear()
    if feedback.arguments:
        right(*feedback.arguments)
    told = listing((f"{worth} for {brief(at)}" for at, worth in asked.items()), "and", most=6)
    return with_remark(feedback, f"At that depth, estimate gives {told}.") if asked else feedback


class _OutOfStep(BaseException):
    """Ends a student's search that has broken the rules of deepening, and says how."""


def _pretend_clock(start: str, last_depth: int) -> tuple[Function, Function]:
    """`evaluate` and `time_is_up`. Time is up once a depth is reached, however slow the machine."""
    reached = looks = 0

    def evaluate(game: Game, board: str) -> float:
        nonlocal reached
        depth = start.count(".") - board.count(".")
        if depth > reached + 1:
            raise _OutOfStep(
                f"asked for a guess {depth} moves ahead before any at depth {reached + 1}. "
                "Search each depth in turn from 1, and count your own move as the first."
            )
        if depth > max(1, last_depth):
            raise _OutOfStep(
                f"began depth {depth}, but time was up by the end of depth {reached}. "
                "Call time_is_up() after each depth."
            )
        reached = max(reached, depth)
        return _estimate(game, board)

    def time_is_up() -> bool:
        nonlocal looks
        looks += 1
        if looks > MOST_LOOKS:
            told = f"called time_is_up() {MOST_LOOKS} times, and asked for no guess"
            if reached:
                raise _OutOfStep(f"{told} beyond depth {reached}. Go one move deeper each time.")
            raise _OutOfStep(f"{told} one move ahead. Start at depth 1, with the given `evaluate`.")
        return reached >= last_depth

    return evaluate, time_is_up


def iterative_deepening(deepen: Function) -> Feedback:
    """It searches each depth in turn until time is up, and plays a best move of the last."""
    if is_stub(deepen):
        return UNTRIED
    student = Call(name_of(deepen))
    boards = ["X...O....", "XO..X....", ".X.O.....", "O....X.X.", "..X...O..", ".O.X.O.X."]
    cases = [(board, last_depth) for last_depth in (1, 2, 3, 4, 0) for board in boards]
    for board, last_depth in cases:
        if fault := _deepening_fault(student, deepen, board, last_depth):
            return with_printed(judged(False, fault, drawn(BOARD, board)), student)
    told = f"{student.name} stopped in time and chose a best move in all {len(cases)} trials."
    return with_printed(judged(True, told), student)


def _deepening_fault(student: Call, deepen: Function, board: str, last_depth: int) -> str:
    evaluate, clock = _pretend_clock(board, last_depth)
    looked = False

    def time_is_up() -> bool:
        nonlocal looked
        looked = True
        return bool(clock())

    case = (BOARD, board, evaluate, time_is_up)
    try:
        move = attempt(student, case, partial(deepen, *case))
    except _OutOfStep as fault:
        return f"{student.lead(case)} {fault}"
    except StudentError as failure:
        if last_depth:
            raise
        return f"{failure}\nIn this trial time was up from the start. Search depth 1 even so."
    depth = max(1, last_depth)
    best = minimax(BOARD, board, depth=depth, evaluate=_estimate).best_moves
    chosen = move if isinstance(move, list) and move else [move]  # a strategy may list its moves
    if all(each in best for each in chosen):
        return ""
    gave = f"{student.lead(case)} gave {brief(move)}"
    if not all(find_move(BOARD.moves(board), each) for each in chosen):
        return f"{gave}, which is not a legal move."
    if depth > 1 and not looked:
        return f"{gave}, and never called time_is_up()."
    when = f"ran out during depth {depth}" if last_depth else "was up from the start"
    return (
        f"{gave}. Time {when}, and with the check's own guesses "
        f"the best move at depth {depth} is {listing(best)}."
    )


def entry_file(path: str) -> Feedback:
    """A file that the tournament can load by itself, with a quick strategy of the student's own."""
    if feedback := missing(path, "entry_file"):
        return feedback
    if not re.search(r"(?m)^\s*[^#\s]", text_of(Path(path).read_bytes())):
        return UNTRIED
    try:
        return _try_entry(path)
    except StudentError as failure:
        if type(failure.error) is not NameError:
            raise
        return judged(
            False,
            f"{path} uses {failure.error.name}, but has nothing of that name. Check the name, or "
            f"define or import it in the file, which cannot see this notebook.{failure.line}",
        )


def _try_entry(path: str) -> Feedback:
    entries, _ = gather([path, random_move])
    file = next(iter(entries.values()))
    strategy = unaided(load)(file, 5)  # neither loading nor playing may ask nimkit for answers
    bind(Game(), strategy)
    entrant = unaided(strategy)
    points, moves, began = 0.0, 0, time.monotonic()
    for number in range(ENTRY_GAMES):
        seat = 1 + number % 2
        players = (entrant, random_move) if seat == 1 else (random_move, entrant)
        match = play_out(ConnectFour(), *players, seed=number)
        points += {seat: 1, None: 0.5}.get(match.winner, 0)
        moves += len(match.moves[seat - 1 :: 2])
        if (pace := (time.monotonic() - began) / moves) > ConnectFour.entry_pace:
            return judged(False, too_slow(pace, ConnectFour.entry_pace))
    told = (
        f"It took {points:g} of {ENTRY_GAMES} points from random moves, and needs {ENTRY_POINTS}."
    )
    return judged(points >= ENTRY_POINTS, f"The tournament can load {path}. {told}")
