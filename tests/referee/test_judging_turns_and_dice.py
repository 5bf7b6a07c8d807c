"""`check`, `odds`, `review` and `tournament` with extra turns, dice and loops."""

from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nimkit as nk
from tests.games_with_turns import (
    Gamble,
    Kalah,
    Pig,
    RollFirst,
    Shuffle,
    games_with_turns,
    plain_value,
    probabilities,
)

pytestmark = pytest.mark.filterwarnings("ignore:In a sample of random games")


def liking(game, habit):
    def strategy(n):
        assert not probabilities(game, n)
        moves = list(game.moves(n))
        return [moves[habit % len(moves)], moves[habit * n % len(moves)]]

    return strategy


@given(games_with_turns(), st.integers(0, 5))
def test_a_verdict_is_what_plain_recursion_gives(game, habit):
    strategy, value = liking(game, habit), plain_value(game)

    def for_me(n, me):
        return value(n) * (1 if game.turn(n) == me else -1)

    @cache
    def worst(n, me):
        moves = game.moves(n)
        if chances := probabilities(game, n):
            return sum(chances[move] * worst(moves[move], me) for move in moves)
        tried = strategy(n) if moves and game.turn(n) == me else moves
        return min((worst(moves[move], me) for move in tried), default=for_me(n, me))

    report = nk.check(game, strategy)
    beatable = any(worst(game.start, me) < for_me(game.start, me) for me in "AB")
    assert (report.verdict == "beatable") == beatable, report
    assert report.verdict in ("beatable", "sound", "perfect")
    if beatable:
        number, mistake = report.first_wrong
        assert report.counterexample.movers[number - 1] == report.seat
        assert mistake.value_after < mistake.value_before == value(mistake.position)
    assert report._repr_html_()


@given(games_with_turns(), st.integers(0, 5))
def test_odds_are_exact(game, habit):
    first = game.turn(game.start)
    players = {first: liking(game, habit), "AB".replace(first, ""): liking(game, habit + 1)}

    @cache
    def wins(n, me):
        if not (moves := game.moves(n)):
            return game.score(n) * (1 if game.turn(n) == me else -1) > 0
        chances = probabilities(game, n).items()
        chances = chances or [(move, Fraction(1, 2)) for move in players[game.turn(n)](n)]
        return sum(chance * wins(moves[move], me) for move, chance in chances)

    found = nk.odds(game, *players.values())
    assert [found.first, found.second] == [wins(game.start, me) for me in players]
    assert sum(found) == 1


def test_a_tournament_with_dice_is_exact():
    result = nk.tournament(RollFirst(), [nk.perfect, nk.random_move])
    assert result.exact and not result.forfeits
    assert result.results["perfect", "random_move"] == nk.odds(
        RollFirst(), nk.perfect, nk.random_move
    )


def test_a_tournament_of_a_game_that_repeats():
    entries = {"on": lambda at: "step", "round": lambda at: "step", "exact": nk.perfect}
    result = nk.tournament(Shuffle(), entries, games=1)
    assert result.results["on", "round"].draw == 1
    assert result.results["exact", "on"].first == 1
    result = nk.tournament(Pig(8), [nk.random_move, nk.lookahead(2)], games=2)
    assert not result.exact and not result.forfeits


def test_bad_luck_is_no_mistake():
    game = Gamble(4)
    unlucky = nk.review(nk.Match(game, moves=[1, "roll", 3]))
    assert unlucky.values == [Fraction(2, 3)] * 3 + [-1] and not unlucky.mistakes
    assert "only the dice changed it" in repr(unlucky)
    lucky = nk.review(nk.Match(game, moves=["roll", 4]))
    assert "Move 1 cost 0.5 in expected value" in repr(lucky)
    assert "2. X rolled 4" in repr(lucky)
    twice = nk.review(nk.Match(Gamble(5), moves=[1, 2]))
    assert (list(twice.mistakes), twice.decisive) == ([1, 2], 2)
    twice = nk.review(nk.Match(Gamble(4), moves=[2, "roll"]))
    assert (list(twice.mistakes), twice.decisive) == ([1, 2], 1)
    assert "Other mistakes: move 2." in repr(twice)
    assert "best expected value" in repr(nk.check(game, nk.perfect))


def test_a_review_says_what_a_small_mistake_cost():
    assert "Move 1 cost 1." in repr(nk.review(nk.Match(nk.NumberTree([-8, -9]), moves=[1])))
    assert "threw it away" in repr(nk.review(nk.Match(nk.NumberTree([8, -9]), moves=[1])))


def test_an_extra_turn_is_told_as_the_same_players():
    told = repr(nk.review(nk.Match(Kalah(), moves=[1, 0, 4])))
    assert all(line in told for line in ("1. South", "2. South", "3. North"))
    assert "2. you played" in repr(nk.check_move(Kalah(2, 2), 0))
