from collections import UserDict

import pytest
from hypothesis import given

from nimkit import NimkitError, NumberTree, Sticks, TicTacToe, TooBig, solve
from nimkit.solvers import general
from nimkit.solvers.backwards import work_backwards
from nimkit.solvers.budget import Budget
from tests.solvers.example_games import Custom, Halving, answers, random_games, reachable, textbook


@given(random_games())
def test_agrees_with_the_textbook_recursion(game):
    solution, result = solve(game), textbook(game)
    for position in reachable(game):
        value, length = result(position)
        best = [move for move, after in game.moves(position).items() if -result(after)[0] == value]
        assert answers(solution, position) == (value, best, length if value else None)


def test_russell_and_norvigs_tree():
    assert answers(solve(NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])), None) == (3, [0], 2)


def test_a_game_100_000_moves_deep():
    assert answers(solve(Sticks(100_001, take=[1]), method="general"), None) == (1, [1], 100_001)


def test_a_loop_is_shown():
    with pytest.raises(NimkitError, match="loop, 1 -> 2 -> 3 -> 1, so"):
        solve(Custom(0, lambda n: {"on": n % 3 + 1})).value()


def test_an_endless_game_is_suspected():
    with pytest.raises(TooBig, match=r"check that the game always ends.*limit=2_000_000"):
        solve(Custom(0, lambda n: {"on": n + 1}), limit=200_000).value()


@pytest.mark.parametrize(
    ("moves", "complaint"),
    [
        (lambda n: {1: 1} if n == 2 else None, r"moves\(1\) gave None"),
        (lambda n: [n - 1], "a list: it must return a dict"),
        (lambda n: {1: n - 1, 2: [n]} if n else {}, "after 2 from 1 .* use a tuple"),
        (lambda n: {1: n - 1, 2: None} if n else {}, "after 2 from 1 is None"),
    ],
)
def test_faulty_moves_are_explained(moves, complaint):
    with pytest.raises(NimkitError, match=complaint):
        solve(Custom(2, moves)).value()


def test_a_type_error_in_the_rules_is_not_hidden():
    with pytest.raises(TypeError, match="unsupported operand"):
        solve(Custom(2, lambda n: {1: n - 1 if n == 2 else n - "1"})).value()


def test_a_faulty_score_is_explained():
    with pytest.raises(NimkitError, match=r"score\(0\) gave 'lose'"):
        solve(Custom(0, lambda n: {}, lambda n: "lose")).value()


def test_moves_may_be_any_mapping():
    assert solve(Custom(3, lambda n: UserDict({1: n - 1} if n else {}))).distance() == 3


@pytest.mark.parametrize("calls", [1, 7, 40, 62, 70])
def test_an_interruption_leaves_later_answers_right(calls):
    fuse = iter(range(1, 10**9))

    def moves(n):
        if next(fuse) == calls:
            raise KeyboardInterrupt
        return Halving().moves(n)

    solution, fresh = solve(Custom(60, moves)), solve(Halving())
    with pytest.raises(KeyboardInterrupt):
        solution.distance()
    assert all(answers(solution, n) == answers(fresh, n) for n in range(60, -1, -1))


def test_the_suggested_limit_gives_the_answer():
    with pytest.raises(TooBig, match="limit=50_000"):
        solve(Halving(1000), limit=5_000).value()
    assert solve(Halving(1000), limit=50_000).value() == solve(Halving(1000)).value()


def test_each_question_has_a_limit_of_its_own():
    solution, fresh = solve(Halving(), limit=500), solve(Halving())
    assert all(solution.value(n) == fresh.value(n) for n in range(1000))


@pytest.mark.parametrize("game", [Sticks(10**9), TicTacToe(5)], ids=repr)
def test_what_is_plainly_too_big_is_refused_without_a_search(game, monkeypatch):
    monkeypatch.setattr(general, "work_backwards", None)
    with pytest.raises(TooBig):
        solve(game, method="general").value()


def test_many_questions_do_not_pile_up_in_memory(monkeypatch):
    monkeypatch.setattr(general, "LIMIT", 2_400)
    game = Custom((0, 0), lambda at: {1: (at[0], at[1] - 1)} if at[1] else {})
    solver = general.Solver(game, 2_400)
    assert [solver.distance((tag, 50 + tag)) for tag in range(40)] == list(range(50, 90))
    assert len(solver._values) < 400


def test_big_tables_take_small_additions_and_make_way_for_large_ones(monkeypatch):
    monkeypatch.setattr(general, "LIMIT", 400_000)
    solver, fresh = general.Solver(Custom(0, Sticks().moves), 400_000), solve(Sticks())
    assert solver.value(10_000) == fresh.value(10_000)
    table = solver._values
    assert solver.value(12_001) == fresh.value(12_001)
    assert solver._values is table
    assert solver.value(25_000) == fresh.value(25_000)
    assert solver._values is not table


def test_work_backwards_settles_each_position_once_and_last_first():
    settled = []
    game, known = Sticks(), {0: "given"}

    def settle(position, after):
        settled.append((position, after))
        return None if position == 1 else position

    assert work_backwards(game, 3, known, settle, Budget("Test")) == 3
    assert settled == [(1, ["given"]), (2, [None, "given"]), (3, [2, None, "given"])]


def test_work_backwards_follows_only_what_it_is_told_to():
    known = {}
    work_backwards(Sticks(), 9, known, lambda *_: 0, Budget("Test"), lambda n: [n - 3] * (n > 0))
    assert list(known) == [0, 3, 6, 9]


def test_work_grows_in_step_with_the_positions():
    def steps(start):
        solver = general.Solver(Halving())
        with solver.working() as budget:
            solver.distance(start)
        return budget.spent

    assert 8 < steps(20_000) / steps(2_000) < 12
