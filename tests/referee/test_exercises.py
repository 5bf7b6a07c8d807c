import pytest

import nimkit as nk

GAME = nk.Sticks()
SOLUTION = nk.solve(GAME)


@pytest.mark.parametrize(
    ("answer", "right", "words"),
    [
        (..., 3, "Not attempted yet."),
        ({1: ..., 2: ...}, {1: "win", 2: "loss"}, "Not attempted yet."),
        ({1: " Winning", 2: "L"}, {1: "win", 2: "loss"}, "Right."),
        ({1: "win", 2: ...}, {1: "win", 2: "loss"}, "Right so far, but entry 2 has no answer."),
        ({1: "win", 2: "win"}, {1: "win", 2: "loss"}, "Look again at entry 2"),
        ([6, 2], {2, 6}, "Right."),
        (2, {2}, "Right."),
        ([2, 5], {2, 6}, "entry 5: it does not belong"),
        ([2], {2, 6}, "1 more should be there"),
        ("3", 3, "Right."),
        (0, 3, "0 is too low"),
        ([1, 2], (1, 2), "Right."),
    ],
)
def test_check_answer(answer, right, words):
    feedback = nk.check_answer(answer, right)
    assert words in repr(feedback)
    assert feedback.passed == (words == "Right.")


def endless(n):
    while True:
        pass


def unwritten(n):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda n: n % 4 > 0, "Right."),
        (lambda n: print(n) or n % 4 > 0, "Right."),
        (unwritten, "Not attempted yet."),
        (lambda n: None, "put `return` before the answer"),
        (lambda n: n % 5 > 0, "lambda(4) gave True, but the right answer is False."),
        (lambda n: str(n % 4 > 0), "gave 'False', but the right answer is False."),
        (lambda n: unwritten(n), "In unwritten, replace the line that raises"),
        (lambda n: 1 / n, "lambda(0) raised ZeroDivisionError"),
        (endless, "endless(0) was too slow or endless"),
        (lambda n: SOLUTION.value(n) > 0, "asks nimkit for the answer"),
        (lambda n: n > 0 and (n - nk.mod4(GAME, n)) % 4 == 0, "asks nimkit for the answer"),
    ],
)
def test_check_function(function, words):
    feedback = nk.check_function(function, lambda n: SOLUTION.value(n) > 0, range(20), seconds=1)
    assert words in repr(feedback)
    assert feedback.passed == (words == "Right.")


@pytest.mark.parametrize(
    ("guess", "words"),
    [
        (lambda n: n % 4 == 0, "It holds."),
        (lambda n: "win" if n % 4 else "loss", "It holds."),
        ("N mod 4 = 0", "It holds."),
        ("lambda n: not n % 4", "It holds."),
        ("n in (0, 4, 8)", "smallest counterexample is 12: your conjecture calls it winning"),
        ("n % 4 != 0", "wrong way round"),
        ("n % 4", "gave 0: make it True for a losing pile"),
        ("4 % n == 0", "For pile 0, your conjecture raised ZeroDivisionError"),
    ],
)
def test_check_conjecture(guess, words):
    assert words in repr(nk.check_conjecture(GAME, guess))


@pytest.mark.parametrize("typed", ["print(n)", "n.real", "9**9**9", "[0] * n", "'a'", "n %", "x"])
def test_a_typed_conjecture_can_only_do_sums(typed):
    with pytest.raises(ValueError, match="cannot be read"):
        nk.check_conjecture(GAME, typed)


def test_check_goal_explains_what_stopped_its_judge():
    assert repr(nk.check_goal(lambda: unwritten(1))).startswith("Not attempted yet.")
    assert "Your code raised ZeroDivisionError" in repr(nk.check_goal(lambda: 1 / 0))
    assert nk.check_goal(lambda: (True, "")).passed


def test_threats_may_be_used_unless_they_are_the_exercise():
    board = nk.TicTacToe()

    def mine(cells):
        return nk.threats(board, cells)

    assert not nk.uses_built_in(mine, "XX.OO....")
    assert nk.check_function(mine, lambda cells: [2], ["XX.OO...."]).passed
    assert not nk.check_function(mine, lambda cells: nk.threats(board, cells), ["XX.OO...."]).passed


def test_a_goal_blames_the_students_line_and_never_the_judges():
    def mine(n):
        return 1 // n

    def judge():
        return list(mine(divisor)), ""

    divisor = 1
    assert str(nk.check_goal(judge)).endswith("'int' object is not iterable.")
    divisor = 0
    assert str(nk.check_goal(judge)).endswith("return 1 // n")


@pytest.mark.parametrize(
    ("typed", "take"),
    [
        ("n is a multiple of 4", (1, 2, 3)),
        ("Multiples of 4", (1, 2, 3)),
        ("n is divisible by 3", (1, 2)),
        ("n is even", (1, 3)),
        ("not n is odd", (1, 3)),
        ("n is not odd", (1, 3)),
        ("n is even and n is not a multiple of 1001 or n == 0", (1, 3)),
    ],
)
def test_a_conjecture_can_be_typed_before_remainders_are_taught(typed, take):
    assert nk.check_conjecture(nk.Sticks(take=take), typed).passed
    assert not nk.check_conjecture(nk.Sticks(take=(1, 2, 3, 4)), typed).passed


@pytest.mark.parametrize("typed", ["n - 1 is even", "n + 1 is not odd", "2 * n is a multiple of 8"])
def test_words_about_more_than_n_are_refused_rather_than_misread(typed):
    with pytest.raises(ValueError, match="cannot be read"):
        nk.check_conjecture(nk.Sticks(), typed)
