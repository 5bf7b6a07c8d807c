"""A game gets its extras through optional methods, and a subclass only while they are true."""

from functools import cache

import pytest

import nimkit as nk
from nimkit.core.solver.general import Solver
from nimkit.drawing.boards import Look
from tests.example_games import reachable, textbook
from tests.widgets.clicking import keys


class ParitySolver(Solver):
    method = "parity"

    def value(self, steps):
        return 1 if steps % 2 else -1


class StairsLook(Look):
    def words(self):
        return f"step {self.position}"


def go_down(steps):
    return "down"


class Stairs(nk.Game):
    start = 4

    def stride(self):
        return 1

    def moves(self, steps):
        return {"down": steps - self.stride()} if steps >= self.stride() else {}

    def position_look(self, steps):
        return StairsLook(self, steps)

    def rules_in_words(self):
        return "Go down one step."

    def own_opponents(self):
        return [go_down]

    def solver_class(self):
        return ParitySolver

    def fewest_positions(self, steps):
        return steps + 1


class Taller(Stairs):
    start = 10**18


class LongLegs(Stairs):
    def stride(self):  # it changes the rules without touching `moves`
        return 4


class Plain(Stairs):
    def position_text(self, steps):
        return f"{steps} to go"


def extras(game):
    board = nk.play(game, None)
    assert keys(board, "move")
    return [text for text in ("step 4", "Go down one", "go_down") if text in board.state["html"]]


def test_a_students_game_can_have_all_that_a_built_in_one_has():
    assert extras(Stairs()) == ["step 4", "Go down one", "go_down"]
    assert (nk.solve(Taller()).method, nk.solve(Taller()).value()) == ("parity", -1)
    with pytest.raises(nk.TooBig):
        nk.census(Taller(), limit=10**15)


def test_new_rules_keep_only_the_look():
    assert (nk.solve(LongLegs()).method, nk.solve(LongLegs()).value()) == ("general", 1)
    assert extras(LongLegs()) == ["step 4"]


def test_a_text_of_its_own_takes_the_place_of_the_look_alone():
    assert (extras(Plain()), nk.solve(Plain()).method) == (["Go down one", "go_down"], "parity")


def test_an_attribute_with_the_name_of_an_optional_method_does_no_harm():
    class Old(nk.Sticks):
        rules_in_words = "Take some."
        own_opponents = 2

    assert nk.play(Old(5), computer_starts=True).match.position == 4


def misere(parent):
    return type("Misere", (parent,), {"score": lambda game, position: 1})


class Rightwards(nk.Hexapawn):
    def moves(self, position):
        usual = super().moves(position).items()
        return {(start, end): after for (start, end), after in usual if end[1] >= start[1]}


class Weightless(nk.ConnectFour):
    def moves(self, board):
        mark, empty = self.turn(board), [cell for cell, held in enumerate(board) if held == "."]
        if self.has_line(board, "X") or self.has_line(board, "O"):
            return {}
        return {cell: board[:cell] + mark + board[cell + 1 :] for cell in empty}


class FullFloor(nk.ConnectFour):
    def has_line(self, board, mark):
        return super().has_line(board, mark) and "." not in board[-self.columns :]


class EatThePoison(nk.Chomp):
    def moves(self, bar):
        return {**super().moves(bar), (0, 0): (0,) * len(bar)} if bar[0] else {}


class Tired(nk.Hexapawn):
    """A pawn that has captured is written small, and never moves again."""

    def moves(self, position):
        moves = super().moves(position)
        for ((_, column), (row, to)), (board, mark) in moves.items():
            if column != to and row == 1:
                cell = row * self.columns + to
                tired = board[:cell] + board[cell].lower() + board[cell + 1 :]
                moves[(row + (1 if mark == "O" else -1), column), (row, to)] = tired, mark
        return moves


class Trimmed(nk.Chomp):
    def moves(self, bar):
        return {move: tuple(filter(None, after)) for move, after in super().moves(bar).items()}

    def score(self, bar):
        return -len(bar)


class Resigning(nk.NumberTree):
    def moves(self, path):
        moves = super().moves(path)
        return moves and moves | {"resign": (*path, "resign")}

    def score(self, path):
        return 1 if path[-1] == "resign" else super().score(path)


class PastTheEdge(nk.Queen):
    def moves(self, square):
        return {"left": (square[0], square[1] - 2)} if square[1] >= 0 else {}


@pytest.mark.parametrize(
    "game",
    [
        Rightwards(3, 4),
        Tired(),
        Weightless(2, 3, k=3),
        FullFloor(2, 3, k=2),
        EatThePoison(2, 3),
        Trimmed(2, 3),
        PastTheEdge(0, 5),
        Resigning([[3, 1], [2, 4]]),
    ],
    ids=repr,
)
def test_new_rules_are_not_held_to_the_parents_symmetry_or_positions(game):
    plain, positions = textbook(game), reachable(game)
    for position in positions:
        assert nk.solve(game).value(position) == plain(position)[0]
        assert nk.alphabeta(game, position, symmetry=True).value == plain(position)[0]
    assert nk.census(game, symmetry=True).positions == len(positions)
    assert nk.play_out(game, nk.random_move, nk.perfect, seed=1).over
    assert nk.check(game, nk.perfect).verdict == "perfect"
    assert all(map(game.position_text, positions))


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        (Weightless(2, 3, k=3), "X...."),
        (Rightwards(), ("OOO...XX", "X")),
        (EatThePoison(2, 3), "three"),
        (nk.ConnectFour(2, 3, k=3), "X....."),
        (misere(nk.Chomp)(2, 3), (1, 2)),
        (misere(nk.Sticks)(), -5),
        (misere(nk.TicTacToe)(), "XXXXXXXXX"),
    ],
)
def test_a_mistyped_position_is_still_refused(game, typed):
    with pytest.raises(nk.NimkitError, match=r"is not a|must be|cannot"):
        nk.solve(game).value(typed)


def test_a_subclass_keeps_a_symmetry_that_it_claims_or_leaves_true():
    class Named(nk.Hexapawn):
        def rules_in_words(self):
            return "Pawns."

    class Misere(nk.Hexapawn):
        def score(self, position):
            return 1

        def canonical_position(self, position):
            return super().canonical_position(position)

    merged = nk.census(nk.Hexapawn(), symmetry=True)
    assert merged.positions < nk.census(nk.Hexapawn()).positions
    assert nk.census(Named(), symmetry=True) == nk.census(Misere(), symmetry=True) == merged


def test_new_rules_still_read_a_board_as_it_is_typed():
    game = Weightless(2, 3, k=3)
    assert game.parse("...xo.") == game.parse(".../XO.") == "...XO."


@pytest.mark.parametrize("parent", [nk.ConnectFour, nk.Hexapawn])
def test_a_new_picture_changes_no_answer(parent):
    class Redrawn(parent):
        def position_grid(self, position):
            colours = {"X": "🔴", "O": "🟡", ".": "."}
            return [[colours[cell] for cell in row] for row in super().position_grid(position)]

    size = (3, 3, 3) if parent is nk.ConnectFour else (3, 3)
    game, plain = Redrawn(*size), parent(*size)
    assert nk.census(game, symmetry=True) == nk.census(plain, symmetry=True)
    assert game.position_text(game.start) == plain.position_text(plain.start)


@pytest.mark.parametrize(
    ("parent", "start"),
    [
        (nk.Sticks, 10),
        (nk.Nim, (1, 2)),
        (nk.TicTacToe, "X...O...."),
        (nk.Chomp, (6, 2, 2, 1, 1)),
        (nk.Queen, (2, 3)),
        (nk.Hexapawn, ("OO....XXX", "O")),
        (nk.ConnectFour, "." * 38 + "XO.."),
    ],
)
def test_a_subclass_may_set_its_start(parent, start):
    game = type("Later", (parent,), {"start": start})()
    assert nk.play_out(game, nk.random_move, nk.random_move, seed=1).start == start


@pytest.mark.parametrize("parent", [nk.Queen, nk.Chomp])
def test_a_start_given_as_arguments_comes_before_the_classes(parent):
    assert type("Later", (parent,), {"start": (2, 1)})(3, 4).start == parent(3, 4).start


def test_connect_four_follows_a_change_of_k():
    game, fresh = nk.ConnectFour(2, 3, k=3), nk.ConnectFour(2, 3, k=2)
    assert (nk.solve(game).value(), len(game.lines)) == (0, 2)
    game.k = 2
    assert (nk.solve(game).value(), game.lines) == (1, fresh.lines)


@pytest.mark.parametrize(
    ("parent", "rules"),
    [
        (nk.ConnectFour, {"rows": 3, "columns": 3, "k": 3}),
        (nk.Hexapawn, {"rows": 4, "columns": 2}),
        (nk.Chomp, {"rows": 2}),
        (nk.Chomp, {"columns": 3}),
        (nk.Queen, {"row": 2, "column": 3}),
    ],
)
def test_a_subclass_may_set_whatever_its_parent_takes_as_an_argument(parent, rules):
    assert nk.census(type("Mine", (parent,), rules)()) == nk.census(parent(**rules))


def test_connect_four_goes_by_new_lines():
    class FloorOnly(nk.ConnectFour):
        lines = ((6, 7, 8),)

    game = FloorOnly(3, 3, k=3)
    assert not nk.Match(game, moves=[0, 1, 0, 1, 0]).over
    assert nk.Match(game, moves=[0, 0, 1, 1, 2]).winner == 1


class TwoPiles(nk.Game):
    start = (2, 2)

    def moves(self, piles):
        return nk.Nim().moves(piles)

    def canonical_position(self, piles):
        return tuple(sorted(piles))


class Lopsided(TwoPiles):
    def moves(self, piles):
        return {move: after for move, after in super().moves(piles).items() if move != (0, 2)}


def changed_on_itself():
    game = TwoPiles()
    game.moves = Lopsided().moves
    return game


@pytest.mark.parametrize("game", [Lopsided(), changed_on_itself()], ids=["class", "instance"])
def test_no_tool_uses_the_symmetry_of_your_own_parent_under_new_rules(game):
    plain, positions = textbook(game), reachable(game)
    for position in positions:
        assert nk.alphabeta(game, position, symmetry=True).value == plain(position)[0]
    assert nk.census(game, symmetry=True).positions == len(positions)
    assert nk.census(TwoPiles(), symmetry=True).positions < len(positions)
    assert repr(nk.explore(game, symmetry=True)) == repr(nk.explore(game, symmetry=False))
    nk.Menace(game, seed=1, seat="both").train(games=50)


def test_a_solver_of_your_own_answers_every_question():
    class Contrary(Solver):
        def value(self, steps):
            return 7

    class Mine(Stairs):
        def solver_class(self):
            return Contrary

    solution = nk.solve(Mine())
    assert [solution.value(steps) for steps in (4, 3, 2, 1)] == [7] * 4


class Prizes(nk.Game):
    start, best_score, prize = 0, 1, 1

    def moves(self, n):
        return {} if n else {"small": 1, "large": 2}

    @classmethod
    def bonus(cls):
        return 0

    @cache  # noqa: B019
    def score(self, n):
        return -1 if n == 1 else -self.prize - self.bonus()


@pytest.mark.parametrize(
    "change",
    [{"score": lambda game, n: 3 - 4 * n}, {"prize": 5}, {"bonus": classmethod(lambda cls: 4)}],
    ids=lambda change: next(iter(change)),
)
def test_an_attribute_or_a_decorated_method_is_a_rule_too(change):
    assert nk.solve(type("Larger", (Prizes,), change)()).value() == 5
