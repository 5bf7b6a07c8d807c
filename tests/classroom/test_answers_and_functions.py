import re
from functools import cache

import pytest

import nimkit as nk
from nimkit.classroom.exercises.lesson04 import fourth_rule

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
        ({1: "won", 2: "lost"}, {1: "win", 2: "loss"}, "Right."),
        ({1: "wins", 2: "Loses."}, {1: "win", 2: "loss"}, "Right."),
        ({1: "yes"}, {1: "win"}, 'write a word in quotes, such as "win" or "loss"'),
        ({1: True}, {1: "win"}, 'write a word in quotes, such as "win" or "loss"'),
        ({1: "loss"}, {1: -1}, "write a number, with 1 for a win, 0 for a draw and -1 for a loss"),
        ({1: "−1"}, {1: -1}, "Right."),
        ("4, 5", {4, 5}, "Right."),
        ("5 and 4", {4, 5}, "Right."),
        ("4, 5", [4, 5], "Right."),
        ("45", {4, 5}, "entry '45': it does not belong"),
        ([(1, 1)], {4, 5}, "each entry is a number"),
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


def test_each_call_gets_its_own_copy():
    def chance(box, move):
        found, beads = 0, len(box)
        while box:
            found += box.pop() == move
        return found / beads

    cases = [([1, 2], 1), ([1, 1, 1, 3], 1)]
    assert nk.check_function(chance, lambda box, move: box.count(move) / len(box), cases).passed
    assert cases[0] == ([1, 2], 1)


def test_a_variable_that_stayed_none_is_named():
    def largest(numbers):
        best = None
        for number in numbers:
            if number > 100:
                best = number
        return best

    told = str(nk.check_function(largest, lambda numbers: max(numbers), [[1, 2]]))
    assert "gave None, because `best` was None here" in told


@pytest.mark.parametrize("tree", [[[3, 12], [2, 4]], [[-3, 12], [-5, 4]], [[1, 1], [0, 4]]])
def test_a_move_in_a_tree_of_payoffs_is_no_win_or_loss(tree):
    told = str(nk.check_move(nk.NumberTree(tree), 1))
    assert "payoff" in told
    assert not re.search("win|loss|draw", told)


def test_a_warm_cache_does_not_hide_a_solver():
    @cache
    def wins(n):
        return SOLUTION.value(n) > 0

    assert [wins(n) for n in range(3)] == [False, True, True]
    for _ in range(2):
        assert "asks nimkit" in str(nk.check_function(wins, lambda n: n % 4 > 0, range(3)))
    assert nk.uses_built_in(wins, 2)


@pytest.mark.parametrize(
    ("judge", "words"),
    [
        (lambda: nk.check_move(nk.TicTacToe(), 2, "X../.O./..X"), "that move gives a loss."),
        (lambda: nk.check_move(nk.TicTacToe(), 8, "XX./OO./..."), "that move gives a loss."),
        (lambda: nk.check_move(nk.Chomp(2, 2), (0, 1)), "that move gives a loss."),
        (lambda: fourth_rule(lambda game, board: [2]), "O has no fork cell"),
    ],
)
def test_feedback_draws_a_board_and_does_not_spell_it(judge, words):
    feedback = judge()
    assert words in feedback.details and "/" not in feedback.details
    assert "<img" in feedback._repr_html_()


def test_what_lasts_from_call_to_call_is_named():
    def largest(numbers, seen=[]):  # noqa: B006
        seen += numbers
        return max(seen)

    told = str(nk.check_function(largest, lambda numbers: max(numbers), [[7], [2]]))
    assert "largest([2]) gave 7" in told and "`seen` lasts from call to call" in told


def test_only_the_caches_that_an_answer_uses_are_emptied():
    unrelated, helper = cache(abs), cache(lambda n: nk.mod4(nk.Sticks(), n))

    class Held:
        def ask(self, n):
            return [helper(each) for each in [n]][0]  # noqa: RUF015

    held = Held()
    unrelated(1), helper(5)
    assert not nk.check_function(lambda n: held.ask(n), lambda n: 1, [5]).passed
    assert unrelated.cache_info().currsize == 1


@pytest.mark.slow
def test_a_second_look_that_runs_out_of_time_does_not_hide_the_first_fault():
    def sluggish(game, position):
        while type(position) is not int:  # only under the second look, which labels positions
            pass
        return 0

    def check(function):
        return nk.check_function(function, lambda game, position: 1, [(nk.Sticks(), 5)])

    assert "sluggish(" in nk.check_exercise(check, sluggish).details


@pytest.mark.parametrize(
    "call",
    [
        *("solve(game).value()", "solve(game, method='general').distance()", "census(game)"),
        *("minimax(game)", "alphabeta(game)", "grundy(game)", "period(game)", "Menace(game)"),
        *("perfect(game, 5)", "expert(game, 5)", "mcts(5)(game, 5)", "lookahead(1)(game, 5)"),
        *("check(game, one)", "odds(game, one, one)", "play_out(game, one, one)"),
        *("review(Match(game, moves=[1]))", "tournament(game, {'a': one, 'b': one})"),
        *("check_move(game, 1, 5)", "check_conjecture(game, 'n % 4 == 0')"),
        *("plot_positions(game)", "plot_positions(game, grundy=True)", "plot_moves(game)"),
    ],
)
def test_whatever_gives_an_answer_away_is_noticed(call):
    names = {name: getattr(nk, name) for name in nk.__all__}
    names |= {"game": nk.Sticks(5), "one": lambda n: 1}
    assert nk.uses_built_in(lambda: eval(call, names), seconds=60)


def test_no_function_passes_on_no_inputs():
    with pytest.raises(nk.NimkitError, match="no inputs"):
        nk.check_function(abs, abs, range(0))
