"""A beginner's game gets a refusal, a warning or a right answer, and no silent wrong one."""

import random
import warnings
from fractions import Fraction

import pytest

import nimkit as nk
from nimkit.core import sample
from nimkit.core.game_check import check_rules
from tests.example_games import Custom
from tests.games_with_turns import Boxes, Kalah, Pig, Shuffle, TakeNone
from tests.real_games import Othello, Ultimate
from tests.student_games import EVERY_KIND
from tests.widgets.clicking import text


@pytest.mark.parametrize(
    "tool",
    [
        lambda game: nk.solve(game).value(),
        lambda game: nk.alphabeta(game),
        lambda game: nk.check(game, nk.random_move),
        lambda game: nk.census(game).games,
    ],
)
def test_a_game_has_no_dice(tool):
    game = Custom(9, lambda n: {"roll": max(0, n - random.randint(1, 2))} if n else {})
    with pytest.raises(ValueError, match=r"position alone.*def chances"):
        tool(game)


OTHER = {"X": "O", "O": "X"}


class Sticks(nk.Game):
    start = 9

    def moves(self, n):
        return {take: n - take for take in (1, 2, 3) if take <= n}


class PlayerOnSelf(Sticks):
    player = "A"

    def moves(self, n):
        self.player = "B" if self.player == "A" else "A"
        return super().moves(n)

    def turn(self, n):
        return self.player


class CountOnSelf(Sticks):
    calls = 0

    def score(self, n):
        self.calls += 1
        return 1 if self.calls % 2 else -1


class ChancesAsData(Sticks):
    chances = {1: 1, 2: 1}  # noqa: RUF012


class HiddenTurn(Sticks):
    def __init__(self):
        self.turn = "A"

    def turn(self, n):
        return "A"


class PastItsBest(Sticks):
    best_score = 1
    start = (6, 0)

    def moves(self, position):
        return {take: (position[0] - take, take) for take in (1, 2, 3) if take <= position[0]}

    def score(self, position):
        return -5 if position[1] == 3 else -1


class SticksForX(nk.Game):
    start = (9, "X")

    def moves(self, position):
        pile, me = position
        return {take: (pile - take, OTHER[me]) for take in (1, 2, 3) if take <= pile}

    def score(self, position):
        return 1 if position[1] == "O" else -1


class BoardForX(nk.TicTacToe):
    start = "XO..X...O"

    def score(self, board):
        return bool(self.full_lines(board, "X")) - bool(self.full_lines(board, "O"))


class AlwaysX(Sticks):
    def turn(self, n):
        return "X"


class NeverSwaps(Pig):
    def __init__(self):
        super().__init__(6)

    def turn(self, position):
        return "X"


class Misspelt(Sticks):
    def chance(self, n):
        return {1: 1}


class Wild(nk.TicTacToe):
    start, marks = "XO.OX.O..", "XO"

    def moves(self, board):
        if self.full_lines(board, "X") or self.full_lines(board, "O"):
            return {}
        empty = [cell for cell in range(9) if board[cell] == "."]
        return {
            (at, mark): board[:at] + mark + board[at + 1 :] for at in empty for mark in self.marks
        }


class Notakto(Wild):
    start, marks = "X....X.X.", "X"


def warned(tool):
    def shown(game):
        with warnings.catch_warnings(record=True, action="always") as caught:
            tool(game)
        return " ".join(str(each.message) for each in caught)

    return shown


def caption(axes):
    return " ".join(each.get_text() for each in axes.texts)


SHOWN = {
    "solve": warned(lambda game: nk.solve(game).value()),
    "minimax": lambda game: repr(nk.minimax(game, depth=2)),
    "check": lambda game: repr(nk.check(game, nk.random_move)),
    "odds": warned(lambda game: nk.odds(game, nk.random_move, nk.random_move)),
    "play_out": warned(lambda game: nk.play_out(game, nk.random_move, nk.random_move)),
    "tournament": warned(lambda game: nk.tournament(game, [nk.random_move] * 2)),
    "review": warned(lambda game: nk.review(nk.Match(game))),
    "play": lambda game: text(nk.play(game, None), "alert"),
    "explore": lambda game: text(nk.explore(game), "alert"),
    "step_through": lambda game: text(nk.step_through(game, depth=1), "alert"),
    "plot_tree": lambda game: caption(nk.plot_tree(game, depth=1)),
}
OTHERS = {
    "census": nk.census,
    "perfect": lambda game: nk.perfect(game, game.start),
    "expert": lambda game: nk.expert(game, game.start),
    "mcts": lambda game: nk.mcts(5)(game, game.start),
    "Menace": nk.Menace,
}


@pytest.mark.parametrize("tool", SHOWN | OTHERS)
@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        (PlayerOnSelf, r"turn\(\d\) gave '.' and later '.'.*not on self"),
        (CountOnSelf, r"score\(0\) gave -?1 and later -?1.*not on self"),
        (ChancesAsData, r"chances is \{1: 1, 2: 1\}, which hides the method"),
        (HiddenTurn, "turn is 'A', which hides the method"),
        (PastItsBest, "gave -5, which passes best_score = 1"),
    ],
)
def test_what_is_surely_wrong_is_refused_with_the_cause(tool, kind, cause):
    with pytest.raises(nk.NimkitError, match=cause):
        (SHOWN | OTHERS)[tool](kind())


@pytest.mark.parametrize("tool", SHOWN)
@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (SticksForX, "the second player won every game that was decided"),
        (BoardForX, "the second player won every game that was decided"),
        (AlwaysX, "turn always gave 'X', so one player makes every move"),
        (NeverSwaps, "turn always gave 'X', so one player makes every move"),
        (Misspelt, "a method called chance but none called chances"),
        (Wild, "its score is still TicTacToe's"),
        (Notakto, "its score is still TicTacToe's"),
    ],
)
def test_what_is_probably_wrong_is_said_wherever_an_answer_is_shown(tool, kind, words):
    assert words in SHOWN[tool](kind())


def test_the_position_plots_say_it_too():
    assert "turn always gave" in caption(nk.plot_positions(AlwaysX()))


def test_it_is_silent_on_every_sound_game():
    games = [*EVERY_KIND, *(Kalah(pits, seeds) for pits in (2, 3, 6) for seeds in (1, 2, 4))]
    games += [Othello(), Ultimate(), Boxes(3, 3), Pig(100), Shuffle(), TakeNone()]
    assert [game for game in games if check_rules(game)] == []


def test_a_tool_checks_once_and_leaves_the_users_random_numbers_alone(monkeypatch):
    made = []
    monkeypatch.setattr(
        sample, "Sample", lambda game, real=sample.Sample: made.append(1) or real(game)
    )
    state, solution = random.getstate(), nk.solve(Kalah())
    solution.value(), solution.best_moves()
    nk.check(Kalah(), nk.perfect)
    assert (len(made), random.getstate()) == (2, state)


def test_a_refusal_says_when_new_rules_have_cost_a_shortcut():
    class Changed(nk.Sticks):
        def score(self, n):
            return 1

    class Declared(Sticks):
        best_score = 2

    class Rescored(Declared):
        def score(self, n):
            return 2

    with pytest.raises(nk.TooBig, match="new rules cannot use Sticks's fast solver, takes more"):
        nk.solve(Changed(10**9), limit=9_000).value()
    with pytest.raises(nk.TooBig, match="new rules cannot use Declared's best_score, takes more"):
        nk.solve(Rescored(), limit=9_000).value(10**9)

    class Narrow(nk.Chomp):  # which keeps its parent's score, and so its best_score
        def moves(self, bar):
            return {move: to for move, to in super().moves(bar).items() if move != (0, 1)}

    with pytest.raises(nk.TooBig, match="Solving Narrow takes more"):
        nk.solve(Narrow(9, 9), limit=900).value()


@pytest.mark.slow
def test_a_value_with_thousands_of_digits_is_exact_and_can_be_shown():
    class Lucky(nk.Game):
        start = 1_500

        def turn(self, n):
            return "A"

        def chances(self, n):
            return {"on": 0.999, "off": 0.001} if n < 1_500 else None

        def moves(self, n):
            return {"on": n - 1, "off": -1} if n > 0 else {}

        def score(self, n):
            return 0 if n else 1

    game, exact = Lucky(), Fraction(999, 1_000) ** 1_499
    [mistake] = nk.review(nk.Match(game, moves=["off"])).mistakes.values()
    found = [nk.solve(game).value(), nk.minimax(game).value, mistake.cost, mistake.value_before]
    found += [nk.odds(game, nk.perfect, nk.perfect).first, nk.review(nk.Match(game)).values[0]]
    assert found == [exact] * 6
    assert {f"{each!r:.6} {each!s:.6}" for each in found} == {"0.2231 0.2231"}
    assert "0.223" in repr(nk.minimax(game)) + repr(mistake)


def test_a_game_may_shuffle_its_moves():
    game = Custom(8, lambda n: {t: n - t for t in random.sample([1, 2, 3], 3) if t <= n})
    assert nk.solve(game).value() == -1


@pytest.mark.parametrize(
    ("game", "name", "value", "same"),
    [
        (nk.TicTacToe(), "k", 2, nk.TicTacToe(k=2)),
        (nk.TicTacToe(k=2), "misere", True, nk.TicTacToe(k=2, misere=True)),
        (nk.Sticks(21), "misere", True, nk.Sticks(21, misere=True)),
        (nk.Sticks(21), "take", (1, 2), nk.Sticks(21, (1, 2))),
        (nk.Sticks(21), "take", [4, 1, 3], nk.Sticks(21, (1, 3, 4))),
        (nk.Nim(1, 1), "misere", True, nk.Nim(1, 1, misere=True)),
    ],
)
def test_a_rule_that_is_changed_after_use_holds_for_both_solvers(game, name, value, same):
    game.moves(game.start), nk.solve(game).value()
    setattr(game, name, value)
    values = [nk.solve(game, method=method).value() for method in ("auto", "general")]
    assert values == [nk.solve(same).value()] * 2
