"""Each beginner's slip gets its own sentence, with the position and the student's line."""

from functools import partial, wraps

import numpy as np
import pytest

import nimkit as nk

STICKS, BOARD, NIM = nk.Sticks(10), nk.TicTacToe(), nk.Nim(1, 2)


def forgets(n):
    if n % 4:
        return n % 4


def text(n):
    return "2"


def boolean(n):
    return n > 0


def remainder(n):
    return n % 4


def greedy(n):
    return 3


def centre(board):
    return 4


def row_and_column(board):
    return 1, 1


def pair_in_a_list(heaps):
    return [1, 2]


def new_position(game, board):
    return game.moves(board)[4]


def divides(n):
    return 1 // (n - 10)


def recurses(n):
    return recurses(n)


def exits(n):
    raise SystemExit


@pytest.mark.parametrize(
    ("game", "strategy", "words", "line"),
    [
        (STICKS, text, "At 10, text returned the text '2': return 2, without", 'return "2"'),
        (STICKS, boolean, "returned True, a yes-or-no answer", "return n > 0"),
        (STICKS, remainder, "At 8, remainder returned 0, but taking 0 sticks", "return n % 4"),
        (STICKS, greedy, "but the pile holds only", "return 3"),
        (BOARD, centre, "At .../.X./..., centre returned 4, but cell 4 is occupied", "return 4"),
        (BOARD, row_and_column, "one cell number, 3 * row + column", "return 1, 1"),
        (NIM, pair_in_a_list, "write this move as a tuple, (1, 2)", "return [1, 2]"),
        (BOARD, new_position, "the new position and not a move", "return game.moves(board)[4]"),
        (STICKS, divides, "At 10, divides raised ZeroDivisionError", "return 1 // (n - 10)"),
        (STICKS, recurses, "endless recursion", "return recurses(n)"),
        (STICKS, exits, "raised SystemExit", "raise SystemExit"),
    ],
)
def test_a_slip(game, strategy, words, line):
    report = nk.check(game, strategy)
    assert (report.verdict, report.counterexample, report.seat) == ("broken", None, None)
    assert words in str(report)
    assert str(report).endswith(line)
    assert len(str(report).splitlines()) == 2


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ([], "an empty list"),
        ([1, 7], "a list that holds 7"),
        ([1, True], "a list that holds True"),
        ((1, 2), "the tuple (1, 2), which is not a move: return one move, or a list"),
        (np.array([1, 2]), "a ndarray"),
        (np.int64(0), "taking 0"),
        (1.5, "not a legal move: return 1, 2 or 3"),
        (max, "a function: call that function"),
    ],
)
def test_other_wrong_answers(answer, words):
    assert words in str(nk.check(STICKS, lambda n: answer))


@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (remainder(10), "mine rather than mine()"),
        (lambda: 1, "it must take (position) or (game, position)"),
        (lambda a, b, c: 1, "it must take (position) or (game, position)"),
        (nk.Menace, "is a class"),
    ],
)
def test_what_is_not_a_strategy(strategy, words):
    with pytest.raises(ValueError, match=r"\.$") as raised:
        nk.check(STICKS, strategy)
    assert words in str(raised.value)


def unwritten(n):
    raise NotImplementedError


@pytest.mark.parametrize("strategy", [unwritten, lambda n: None, lambda n: ...])
def test_not_attempted(strategy):
    report = nk.check(STICKS, strategy)
    assert report.verdict == "not attempted"
    assert str(report).startswith("Not attempted yet.")
    assert nk.check(STICKS, lambda n: 1 if n == 1 else strategy(n)).verdict == "broken"


def right(n, modulus=4):
    return n % modulus or 1


class Bot:
    def move(self, n):
        return right(n)

    def __call__(self, game, n):
        return right(n)


@pytest.mark.parametrize(
    "strategy",
    [
        right,
        partial(right, modulus=4),
        partial(nk.mod4, STICKS),
        wraps(right)(lambda *args: right(*args)),
        Bot(),
        Bot().move,
        lambda n: np.int64(right(n)),
        lambda n: float(right(n)),
        lambda n: {right(n)},
        lambda n: range(right(n), right(n) + 1),
        lambda n: {right(n): 0}.keys(),
        lambda n: [np.int8(right(n))] * 2,
    ],
)
def test_every_kind_of_callable_and_answer_works(strategy):
    assert nk.check(STICKS, strategy).verdict == "perfect"


def never_improves(n):
    best = None
    if n > 100:
        best = 1
    return best


def two_ways_out(n):
    best = None
    if n == 1:
        return 1
    return best


def only_prints(n):
    str(n % 4)


def two_answers(n):
    if n > 5:
        return 0
    return 1


@pytest.mark.parametrize(
    ("strategy", "words", "line"),
    [
        (forgets, "At 8, forgets returned None: return", ""),
        (only_prints, "None, because it reached its end without meeting a `return`", ""),
        (never_improves, "None, because `best` was None here", "return best"),
        (two_ways_out, "returned None: return", ""),
        (two_answers, "At 10, two_answers returned 0", ""),
    ],
)
def test_a_cause_or_a_line_is_given_only_as_surely_as_the_code_shows_it(strategy, words, line):
    told, _, last = str(nk.check(STICKS, strategy)).partition("\n")
    assert words in told
    assert last.partition(": ")[2] == line


def test_a_wrong_answer_is_not_asked_for_again():
    asked = []
    with pytest.raises(ValueError, match="taking 0 sticks"):
        nk.play_out(STICKS, lambda n: asked.append(n) or 0, nk.mod4)
    assert asked == [10]
