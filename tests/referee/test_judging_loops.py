"""`check`, `odds` and `review` in games that can repeat."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import nimkit as nk
from tests.example_games import reachable
from tests.games_with_turns import (
    Drawn,
    DrawnWithDice,
    Morris,
    Pig,
    Shuffle,
    TakeNone,
    fixed_play,
    games_with_loops,
)


def choices(game):
    return [n for n, (_, after, weights, _) in enumerate(game.nodes) if after and not weights]


def worst_for(who, game, table, position):
    """The least that `who` can be held to, by trying every way to play against the table."""
    theirs = [n for n in choices(game) if game.turn(n) != who]
    replies = product(*([(n, [move]) for move in game.moves(n)] for n in theirs))
    sign = 1 if who == "A" else -1
    return min(sign * fixed_play(game, table | dict(each))[position] for each in replies)


@settings(max_examples=500)
@given(st.booleans().flatmap(lambda dice: games_with_loops(dice, most=6)), st.randoms())
def test_the_verdict_is_what_trying_every_opponent_gives(game, random):
    solution = nk.solve(game)
    try:
        values = {n: solution.value(n) for n in range(len(game.nodes))}
    except nk.TooBig:
        assume(False)
    # Mostly moves that keep the value, since those are the ones that may go round.
    pools = {n: solution.best_moves(n) * 5 + list(game.moves(n)) for n in choices(game)}
    table = {n: [random.choice(pool)] for n, pool in pools.items()}

    def falls_short(who, n):
        return (
            worst_for(who, game, table, n) < values[n] * (1 if game.turn(n) == who else -1) - 1e-6
        )

    verdict = "perfect"
    if any(falls_short(who, n) for who in "AB" for n in reachable(game)):
        verdict = "beatable" if any(falls_short(who, game.start) for who in "AB") else "sound"
    report = nk.check(game, table.get)
    assert report.verdict == verdict
    assert repr(report)
    if report.expects:
        who = "AB"[(game.turn(game.start) == "A") != (report.seat == 1)]
        assert report.expects[0] == pytest.approx(worst_for(who, game, table, game.start), abs=1e-8)
    assert nk.check(game, nk.perfect).verdict == "perfect"


@settings(max_examples=200)
@given(st.booleans().flatmap(games_with_loops))
def test_odds_agree_with_the_matrix_of_chances(game):
    table, sign = (
        {n: game.moves(n) for n in choices(game)},
        1 if game.turn(game.start) == "A" else -1,
    )
    first, second = (
        fixed_play(game, table, lambda for_a, side=side: for_a * side > 0)[game.start]
        for side in (sign, -sign)
    )
    found = nk.odds(game, nk.random_move, nk.random_move)
    assert found == pytest.approx((first, 1 - first - second, second), abs=1e-9)


def test_play_that_never_ends_is_a_draw_in_the_odds():
    def steps(at):
        return "step"

    assert nk.odds(Shuffle(), steps, steps) == (0, 1, 0)
    assert repr(nk.odds(Pig(10), nk.perfect, nk.perfect)) == (
        "first wins 70.9%, draw 0.0%, second wins 29.1%"
    )
    assert type(nk.odds(TakeNone(), nk.perfect, lambda n: 1).first) is Fraction


def test_keeping_a_win_without_ever_winning_is_a_mistake_shown_as_the_loop():
    report = nk.check(Morris(), nk.solve(Morris()).best_moves)
    *earlier, last = report.counterexample.positions
    assert (report.verdict, report.seat) == ("beatable", 1)
    assert f"the position that it had after move {earlier.index(last)}." in repr(report)
    assert "keeps a win but gets no nearer to it" in repr(report)
    for mistake in report.mistakes:
        assert mistake.loop[0] == mistake.played
        assert nk.Match(Morris(), mistake.position, mistake.loop).position == mistake.position


@pytest.mark.parametrize("kind", [Drawn, DrawnWithDice])
def test_a_loop_that_play_need_not_reach_leaves_it_sound(kind):
    # At 1, A may wait or win. From the start, 2, the strategy wins without going there.
    game = kind([("A", [], [], 1), ("A", [1, 0], [], 0), ("A", [0, 1], [], 0)])
    report = nk.check(game, lambda n: 0)
    assert report.verdict == "sound"
    assert [(each.position, each.loop, each.better) for each in report.mistakes] == [(1, (0,), [1])]


def test_a_small_mistake_in_pig_is_told_with_enough_digits():
    for mistake in nk.check(Pig(10), lambda at: "hold" if at[2] > 7 else "roll").mistakes:
        assert mistake.cost > 1e-9
    game = DrawnWithDice(
        [("A", [], [], 1), ("A", [], [], -1)]
        + [("A", [0, 1, n], [weight, 1_000, 9], 0) for n, weight in [(2, 3_000), (3, 3_001)]]
        + [("A", [2, 3], [], 0)]
    )
    assert "of 0.5001 into an expected value of 0.5." in repr(nk.check(game, lambda n: 0))


def test_a_review_of_morris_judges_every_move():
    review = nk.review(nk.Match(Morris(), moves=[0, 4]))
    assert (review.values, review.decisive) == ([1, 0, 0], 1)
    assert review.mistakes[1].better == [4]


def test_a_draw_by_the_limit_on_moves_is_no_part_of_the_value():
    game = Drawn([("A", [], [], 1), ("A", [1, 0], [], 0)])
    game.draw_after = 6
    review = nk.review(nk.Match(game, moves=[0] * 6))
    assert (review.values, review.mistakes) == ([1] * 7, {})
    assert "still going round at move 6, and so drawn" in repr(review)
