from collections import Counter, UserDict
from fractions import Fraction
from math import inf
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nimkit as nk
from nimkit import NimkitError, NumberTree, Sticks, TicTacToe, TooBig, solve
from nimkit.core.solver import runner
from nimkit.core.symmetry import Symmetry
from tests.benchmarks import own_games
from tests.example_games import Custom, Halving, answers, random_games, reachable, textbook


@given(random_games())
def test_agrees_with_the_textbook_recursion(game):
    solution, result = solve(game), textbook(game)
    for position in reachable(game):
        value, length = result(position)
        best = [move for move, after in game.moves(position).items() if -result(after)[0] == value]
        assert answers(solution, position) == (value, best, length if value else None)


def test_russell_and_norvigs_tree():
    assert answers(solve(NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])), None) == (3, [0], 2)


@pytest.mark.slow
def test_a_game_100_000_moves_deep():
    assert answers(solve(Sticks(100_001, take=[1]), method="general"), None) == (1, [1], 100_001)


@pytest.mark.slow
@pytest.mark.parametrize("most", [1, 2, 3, 4])
def test_a_long_game_takes_at_most_15_steps_a_stick(most):
    """So that a million sticks fit in the default limit."""
    solution = solve(Sticks(200_001, take=range(1, most + 1)), method="general", limit=3_000_000)
    assert solution.value() == (1 if 200_001 % (most + 1) else -1)


def test_an_endless_game_is_suspected():
    with pytest.raises(TooBig, match=r"grow or fall for ever.*limit=2_000_000"):
        solve(Custom(0, lambda n: {"on": n + 1}), limit=200_000).value()


@pytest.mark.parametrize(
    ("moves", "complaint"),
    [
        (lambda n: {1: 1} if n == 2 else None, r"moves\(1\) gave None"),
        (lambda n: [n - 1], "a list: it must return a dict"),
        (lambda n: {1: n - 1, 2: [n]} if n else {}, "after 2 from 2 .* use a tuple"),
        (lambda n: {1: n - 1, 2: None} if n else {}, "after 2 from 2 is None"),
    ],
)
def test_faulty_moves_are_explained(moves, complaint):
    with pytest.raises(NimkitError, match=complaint):
        solve(Custom(2, moves)).value()


def test_a_long_wide_game_is_not_searched_one_stick_at_a_time():
    game = Custom(20_000, lambda n: {take: n - take for take in range(1, 31) if take <= n})
    assert solve(game, limit=1_500_000).best_moves() == [20_000 % 31]


@pytest.mark.parametrize("pile", range(1, 40, 2))
def test_a_canonical_position_that_forgets_the_tally_is_set_aside(pile):
    class EvenWins(Custom):
        def canonical_position(self, position):
            return position[0]

    def moves(position):
        left, mine, theirs = position
        return {n: (left - n, theirs, (mine + n) % 2) for n in (1, 2, 3) if n <= left}

    game = EvenWins((pile, 0, 0), moves, lambda position: -1 if position[1] else 1)
    assert solve(game).value() == textbook(game)(game.start)[0]


def test_a_type_error_in_the_rules_is_not_hidden():
    with pytest.raises(TypeError, match="unsupported operand"):
        solve(Custom(2, lambda n: {1: n - 1 if n == 2 else n - "1"})).value()


def test_a_faulty_score_is_explained():
    with pytest.raises(NimkitError, match=r"score\(0\) gave 'lose'"):
        solve(Custom(0, lambda n: {}, lambda n: "lose")).value()


def test_moves_may_be_any_mapping():
    assert solve(Custom(3, lambda n: UserDict({1: n - 1} if n else {}))).distance() == 3


@pytest.mark.parametrize("calls", [1, 7, 40, 62, 66])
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
    countdown = Custom(1001, lambda n: {1: n - 1} if n else {})
    with pytest.raises(TooBig, match="limit=50_000"):
        solve(countdown, limit=5_000).value()
    assert solve(countdown, limit=50_000).value() == 1


def test_each_question_has_a_limit_of_its_own():
    solution, fresh = solve(Halving(), limit=500), solve(Halving())
    assert all(solution.value(n) == fresh.value(n) for n in range(1000))


@pytest.mark.parametrize("game", [Sticks(10**9), TicTacToe(5)], ids=repr)
def test_what_is_plainly_too_big_is_refused_without_a_search(game, monkeypatch):
    monkeypatch.setattr(runner, "recurse", None)
    with pytest.raises(TooBig):
        solve(game, method="general").value()


def test_many_questions_do_not_pile_up_in_memory(monkeypatch):
    monkeypatch.setattr(runner, "SMALL_MEMORY", 0)
    game = Custom((0, 0), lambda at: {1: (at[0], at[1] - 1)} if at[1] else {})
    solution = solve(game, limit=4_000)
    assert [solution.distance((tag, 50 + tag)) for tag in range(40)] == list(range(50, 90))
    assert len(solution._solver._values) < 900


def counted(game):
    """The positions whose moves are asked for, from now on."""
    asked, moves = Counter(), game.moves
    game.best_score = 1  # or else new `moves` would cost it its class's
    game.moves = lambda position: asked.update([position]) or moves(position)
    return asked


def test_work_grows_in_step_with_the_positions():
    def visits(start):
        asked = counted(game := Sticks(start, take=(1, 3, 4)))
        solve(game).distance()
        return asked.total()

    base = visits(4_000)  # which includes the sample of the game
    assert 8 < (visits(24_000) - base) / (visits(6_000) - base) < 12


def small(game, start):
    game.start = start
    return game


SMALL_GAMES = {
    "chomp": lambda: small(own_games.Chomp(), (5,) * 4),
    "domineering": lambda: own_games.Domineering(4, 4),
    "a draw with gravity": lambda: own_games.Drop(3, 3, 3),
    "a win with gravity": lambda: own_games.Drop(3, 4, 3),
    "pawns": lambda: own_games.Pawns(4, 3),
    "kayles": lambda: small(own_games.MisereKayles(), "|" * 10),
}


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_students_games_in_every_position_and_any_order(name):
    game = SMALL_GAMES[name]()
    solution, result, positions = solve(game), textbook(game), reachable(game)
    for position in [game.start, *Random(1).sample(positions, len(positions))]:
        value, length = result(position)
        assert solution.distance(position) == (length if value else None)
        assert solution.value(position) == value


@pytest.mark.parametrize("name", ["domineering", "a win with gravity", "pawns"])
@pytest.mark.parametrize("ask", [nk.Solution.value, nk.Solution.best_moves, nk.Solution.distance])
def test_every_question_is_spared_most_positions(name, ask):
    everything = len(reachable(game := SMALL_GAMES[name]()))
    asked = counted(game)
    ask(solve(game))
    assert len(asked) < everything / 2


@given(
    random_games(scores=(-inf, -7, -1, 0, 1, Fraction(4, 3), 2.5, 10**30, inf), most=40), st.data()
)
def test_any_scores_stay_exact_whatever_was_asked_before(game, data):
    solution, result = solve(game), textbook(game)
    for position in data.draw(st.permutations(reachable(game))):
        value, length = result(position)
        assert solution.value(position) == value
        assert solution.distance(position) == (length if value else None)


def test_a_win_does_not_hide_a_larger_one():
    ends = {"small": -1, "large": -2}
    game = Custom("start", lambda at: {} if at in ends else {end: end for end in ends}, ends.get)
    assert answers(solve(game), None) == (2, ["large"], 1)


class Heaps(nk.Game):
    start = (4, 4, 4, 5)

    def moves(self, heaps):
        return nk.Nim().moves(heaps)


class SortedHeaps(Heaps):
    def canonical_position(self, heaps):
        return " ".join(map(str, sorted(heaps)))  # which is not even a position


class FirstHeapBySingles(SortedHeaps):
    def moves(self, heaps):
        return {(at, n): to for (at, n), to in super().moves(heaps).items() if at or n == 1}


def test_equivalent_positions_are_searched_once():
    def positions_searched(method):
        solution = solve(SortedHeaps(), method=method)
        assert answers(solution, None) == answers(solve(nk.Nim(Heaps.start)), None)
        return len(solution._solver._values)

    assert positions_searched("auto") < positions_searched("general") / 4


def with_canonical(function):
    class Pile(nk.Game):
        start = 41

        def moves(self, n):
            return Sticks().moves(n)

        def canonical_position(self, n):
            return function(n)

    return Pile()


@pytest.mark.parametrize(
    "game",
    [
        FirstHeapBySingles(),
        with_canonical(lambda n: n % 4),
        with_canonical(lambda n: n // 2),
        with_canonical(lambda n: min(n, 30)),
        with_canonical(lambda n: [n]),
        with_canonical(lambda n: 1 / (n - 7)),
    ],
    ids=["a parent's", "by value", "false", "false at the top", "a list", "an error"],
)
def test_a_symmetry_that_does_not_hold_changes_no_answer(game):
    solution, plain = solve(game), solve(game, method="general")
    for position in reachable(game)[:100]:
        assert answers(solution, position) == answers(plain, position)


def test_a_false_symmetry_that_passes_the_spot_check_is_named(monkeypatch):
    told, passes = set(), []
    monkeypatch.setattr(Symmetry, "_play_alike", lambda *positions: passes and passes.pop())
    for seed in range(300):
        chance, passes[:] = Random(seed), [True] * (seed % 4)  # then the check sees through it
        onward = {n: chance.sample(range(n), min(n, 2)) for n in range(14)}
        one, other = chance.sample(range(14), 2)

        class Mine(nk.Game):
            start = 13

            def moves(self, n, onward=onward):
                return {to: to for to in onward[n]}

            def canonical_position(self, n, merged={one: other}):  # noqa: B006
                return merged.get(n, n)

        solution = solve(Mine())
        try:
            for position in range(13, -1, -1):
                solution.distance(position), solution.best_moves(position)
        except NimkitError as error:
            told.add(str(error).partition(" ")[0])
    assert told == {"Mine.canonical_position"}
