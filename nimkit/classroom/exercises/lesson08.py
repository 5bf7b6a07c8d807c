"""The checks of lesson 08: a queen's moves, and a game of your own with its board and buttons."""

import sys
from functools import partial
from itertools import product
from operator import itemgetter
from random import Random
from typing import Any

from nimkit.classroom.checks.check_function import check_function
from nimkit.classroom.exercises.inputs import Halving
from nimkit.core.errors import NimkitError, TooBig, brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.match import Match
from nimkit.core.solver.backwards import Survey, survey
from nimkit.core.solver.loops import insist_on_an_end, refusing_loops
from nimkit.core.solver.solution import solve
from nimkit.core.strategy import Function, name_of
from nimkit.core.support.limits import Budget
from nimkit.core.support.prose import count, listing
from nimkit.core.validation import read_position
from nimkit.drawing.boards.grid import GridLook
from nimkit.drawing.boards.grid_reading import changes, has
from nimkit.games.queen import Queen
from nimkit.games.sticks import Sticks
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.guard.student_errors import is_blank
from nimkit.referee.guard.watchdog import attempt
from nimkit.referee.guard.watched import Watched
from nimkit.widgets.surface import MOST_BUTTONS

SIDE = 13  # of the lesson's board
FEWEST_POSITIONS = 15
MOST_BOARDS = 300
MUST_END = "but this game must always end: change moves so that no position can come back"
LONGEST_GAME, LARGEST_POSITION = 200, 1_000  # moves; bytes


def queen_squares(function: Function) -> Feedback:
    """The squares that the queen can reach."""

    def right(row: int, column: int) -> set[tuple[int, int]]:
        return set(Queen().moves((row, column)))

    starts = sorted(product(range(SIDE), repeat=2), key=sum)
    return check_function(function, right, starts[1:4] + starts[:1] + starts[4:], whole=True)


def own_game(kind: Any) -> Feedback:
    """A game that is big enough, and whose first move matters."""

    def judge() -> Feedback:
        game = kind()
        try:
            with Budget("Listing the positions", 1_000_000), refusing_loops(game, MUST_END):
                insist_on_an_end(game, read_position(game))
            every = survey(game, game.start, "Listing the positions")
            moves, best = len(game.moves(game.start)), len(solve(game).best_moves())
        except TooBig:
            return judged(False, _runaway(game) or "It is too big to solve here: make it smaller.")
        except NimkitError as error:
            return judged(False, str(error))
        if overdrawn := _below_zero(every, game.start):
            return judged(False, overdrawn)
        if (most := max(map(len, every.values()))) > MOST_BUTTONS:
            room = f"a board has room for {MOST_BUTTONS}"
            return judged(False, f"One position has {most:,} moves, and {room}: offer fewer.")
        told = f"It has {count(len(every), 'position')}"
        if len(every) < FEWEST_POSITIONS:
            return judged(False, f"{told}, and needs at least {FEWEST_POSITIONS}.")
        if best == moves:
            cure = "try another start, and if that never helps, another kind of move"
            return judged(False, f"{told}, but no first move is worse than another: {cure}.")
        return judged(True, f"{told}, and best play begins with {best} of its {moves} first moves.")

    return attempt(Watched(name_of(kind), 10), None, judge)


def _below_zero(every: Survey, start: Position) -> str:
    """A pile is a number in the position that starts above 0, and that no move makes larger."""

    def numbers(position: Position) -> dict[int, int]:
        parts = position if isinstance(position, tuple) else (position,)
        return {at: part for at, part in enumerate(parts) if type(part) is int}

    steps = [(at, move, after) for at in every for move, after in every[at].items()]
    for place in (place for place, size in numbers(start).items() if size > 0):
        sizes = [(numbers(at).get(place, 0), numbers(to).get(place, 0)) for at, _, to in steps]
        is_pile = all(after <= before for before, after in sizes)
        for (at, move, after), (before, left) in zip(steps, sizes, strict=True):
            if is_pile and left < 0 <= before:
                return (
                    f"From {brief(at)}, the move {brief(move)} leaves {brief(after)}. A pile may "
                    "not go below 0: offer a move only where there is enough to take."
                )
    return ""


def _runaway(game: Game) -> str:
    """A line of play that shows no sign of ending, if a few simple or random players find one."""
    players: list[Function] = [itemgetter(0), itemgetter(-1)]
    for choose in players + [Random(seed).choice for seed in range(20)]:
        line = [game.start]
        while moves := game.moves(line[-1]):
            line.append(choose(list(moves.values())))
            if len(line) > LONGEST_GAME or sys.getsizeof(line[-1]) > LARGEST_POSITION:
                return (
                    f"Play can go {' → '.join(map(brief, line[:6]))} → … and is still going after "
                    f"{len(line) - 1} moves, at {brief(line[-1])}: start nearer to the end, "
                    "or make `moves` give {} sooner."
                )
    return ""


def own_board(kind: Any) -> Feedback:
    """A grid that makes sense, follows the play, and has a first move to click."""

    def judge() -> Feedback:
        game = kind()
        first, rules = GridLook(game, game.start), type(game).__mro__[1].__name__
        if not has(game, "position_grid"):
            return judged(False, f"{name_of(kind)} has no position_grid: check how you spelt it.")
        if first.rows is None and _is_unwritten(game):
            return judged(False, "position_grid gave nothing: return a list of rows.")
        try:
            positions = list(survey(game, game.start, "Listing the positions", 1_000_000))
        except NimkitError:
            return judged(False, f"Get {rules} right first, then run the cell above again.")
        tried = positions[:MOST_BOARDS] + positions[MOST_BOARDS:][-MOST_BOARDS:]
        boards = [GridLook(game, position) for position in tried]
        if fault := next(filter(None, (board.fault() for board in boards)), ""):
            return judged(False, fault)
        if all(board.rows == first.rows for board in boards):
            return judged(False, "Every position has the same grid: build it from `position`.")
        clickable = len(set(first.clicks.routes.values()))
        if not clickable:
            cure = "make move_cells return a different cell for each, as in [(0, 2)]"
            return judged(False, f"No first move has a cell to itself: {cure}.")
        return judged(
            True,
            f"The board makes sense in the {count(len(tried), 'position')} tried, and {clickable} "
            f"of the {len(first.legal)} first moves can be clicked.{_mirrored_click(first)}",
        )

    if fault := _parent_fault(kind):
        return judged(False, fault)
    return attempt(Watched(name_of(kind), 10), None, judge)


def _is_unwritten(game: Game) -> bool:
    try:
        return is_blank(game.position_grid(game.start))
    except NotImplementedError:
        raise  # the guard has the words for that
    except Exception:  # and the board's `fault` for this
        return False


def _mirrored_click(board: GridLook) -> str:
    """A first move that is clicked at (a, b) and changes (b, a) instead. It may be meant."""
    for route, move in () if board.style.rack else board.clicks.routes.items():
        changed = changes(board.rows or [], GridLook(board.game, board.legal[move]).rows or [])
        if changed and route[-1][::-1] in changed and not changed.keys() & route:
            return (
                f" Clicking {route[-1]} plays {brief(move)}, which changes {route[-1][::-1]} "
                "instead: if you did not mean that, put the row first in move_cells."
            )
    return ""


def _parent_fault(kind: Any) -> str:
    child = name_of(kind)
    if isinstance(kind, type) and (not issubclass(kind, Game) or kind.moves is Game.moves):
        return f"{child} has no game's rules: begin it with `class {child}(MyGame):`."
    # A class keeps the parent that it was made with, even once that is defined again.
    for parent in getattr(kind, "__bases__", ()):
        latest = getattr(sys.modules.get(parent.__module__), parent.__qualname__, parent)
        if latest not in (parent, kind):
            name = parent.__name__
            return f"{child} still has an earlier {name}'s rules: run {child}'s cell again."
    return ""


def move_button(make_button: Function) -> Feedback:
    """A button that bears its move, and plays it when it is pressed and not before."""

    def judge(match: Match, move: Move, among_others: bool) -> str:
        shown: list[Any] = []

        def show(match: Any) -> None:
            shown.append(match)

        button = make_button(match, move, show)
        if not hasattr(button, "on_click"):
            return f"gave {brief(button)}: return the button"
        if shown:
            return "called show before the button was pressed: give on_click a function's name"
        if among_others:
            make_button(Match(Sticks(20)), 3, show).close()
        words = button.description
        for pressed in button._click_handlers.callbacks:  # `click` would swallow an exception
            pressed(button)
        button.close()
        if words != str(move):
            return f"gave a button that says {words!r}: give it description=str(move)"
        if not shown:
            cure = "give on_click a function that takes one parameter, the button, and calls show"
            return f"gave a button that did not call show when pressed: {cure}"
        if shown != [match.after(move)]:
            when = "that, once another had been made," if among_others else "that"
            given = listing(map(brief, shown), "and")
            return f"gave a button {when} called show with {given}: give it match.after(move), once"
        return ""

    cases: list[tuple[Match, Move]] = [(Match(Sticks(7)), move) for move in (2, 1, 3)]
    cases += [(Match(Halving(), moves=["halve"]), "take one")]
    for among_others, (match, move) in product((False, True), cases):
        call = f"{name_of(make_button)}(match, {move!r}, show)"
        if fault := attempt(Watched(call, 5), None, partial(judge, match, move, among_others)):
            return judged(False, f"{call} {fault}.")
    return judged(True, "Each button bears its move, and plays it when it is pressed.")
