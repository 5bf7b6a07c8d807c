"""The opponent, hints and reviews, on games that are too big to solve.

Seconds here are on the `clock` fixture, which counts calls of `moves`.
"""

import re
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import nimkit as nk
from nimkit.core.solver import general
from nimkit.core.solver.deepening import sign_of
from nimkit.core.support.tool_cache import caching
from nimkit.strategies.hints import hints_at
from nimkit.widgets import view
from tests.games_with_turns import (
    Boxes,
    Kalah,
    Pig,
    RollFirst,
    Shuffle,
    games_with_turns,
    plain_value,
    same_mover,
)
from tests.real_games import REAL_GAMES, Four, Othello, greedy, with_estimate
from tests.widgets.clicking import click, text

USUAL = 0.0005  # seconds to list the moves
OPEN_THREE = [2, 2, 3, 3, 4]
SHARED_CLOCK = settings(
    max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@pytest.mark.parametrize("has_estimate", [False, True])
@pytest.mark.parametrize("name", REAL_GAMES)
def test_it_chooses_within_two_seconds_and_says_how(clock, name, has_estimate):
    game = clock.slowed(REAL_GAMES[name](), USUAL)
    game = with_estimate(game) if has_estimate else game
    with caching():
        [move] = nk.expert(game, game.start)
        why = nk.expert.why(game, game.start, move)
    assert 1 < clock.now < 2
    assert re.search(
        r"looked \d+ moves? ahead.*estimate" if has_estimate else r"\d random game", why
    )


@pytest.mark.parametrize("seconds_each", [0.003, 0.03])
@pytest.mark.parametrize("name", REAL_GAMES)
def test_it_keeps_to_its_time_however_slow_the_moves(clock, name, seconds_each):
    game = clock.slowed(REAL_GAMES[name](), seconds_each)
    assert nk.expert(game, game.start)
    assert clock.now < 2


def test_a_board_seats_it_and_a_turn_of_several_moves_shares_the_two_seconds(clock):
    board = nk.play(clock.slowed(Boxes(3, 3), USUAL), moves=[(0, 1), (2, 1), (0, 3), (2, 3)])
    clock.now = 0
    click(board, "cell 1 0")
    assert board.match.movers[4:] == (1, 2, 2, 2)[: len(board.match.moves) - 4]
    assert len(board.match.moves) > 6 and clock.now < 2 and "guessed" in text(board)


@pytest.mark.parametrize(("side", "seconds_each"), [(9, 0.0025), (15, 0.0003)])
def test_with_many_slow_moves_it_still_wins_in_one_and_blocks(clock, side, seconds_each):
    game, row = nk.TicTacToe(side, 5), 4 * side
    threat = nk.Match(game, moves=[row + 2, row + 1, row + 3, 0, row + 4, 8, row + 5])
    clock.slowed(game, seconds_each)  # which counts as new rules, so no fast solver helps
    assert nk.expert(game, threat.position) == [row + 6]
    assert nk.expert(game, threat.after(side**2 - 1).position) == [row + 6]


def test_with_hints_on_the_reply_is_shown_before_they_are_worked_out(monkeypatch):
    monkeypatch.setattr(view, "IN_BROWSER", True)  # where a page is sent with no timer
    board, pages, revisions = nk.play(nk.Sticks(8), hints=True), [], []
    board.observe(lambda change: revisions.append(change.new["revision"]), "state")
    board.observe(lambda change: pages.append(change.new["html"]), "state")
    click(board, "move 0")
    assert "leaving 4" in pages[-2] and "Working out the hints" in pages[-2]
    assert "loss in" in pages[-1]
    click(board, "move 0", revision=revisions[-2])  # made before the hints came
    assert board.match.over


def test_a_persons_last_roll_is_shown_while_the_computer_thinks(monkeypatch):
    monkeypatch.setattr(view, "IN_BROWSER", True)
    board, pages = nk.play(Pig(8), lambda at: "hold" if at[2] else "roll", seed=1), []
    board.observe(lambda change: pages.append(change.new["html"]), "state")
    click(board, "move 0")
    assert board.match.moves[:2] == ("roll", 1)
    assert "rolled 1" in pages[0] and "The computer is thinking" in pages[0]


def test_a_review_shows_no_guess_from_a_handful_of_games(clock):
    review = nk.review(nk.Match(clock.slowed(Four(), 0.01), moves=[3, 3]))
    assert not review.guesses


def test_a_forced_move_is_played_at_once(clock):
    game = clock.slowed(Pig(100), 0.01)
    assert nk.expert(game, game.start) == ["roll"]
    assert clock.now < 0.05


def test_it_turns_perfect_as_the_end_nears(clock):
    game = Othello()
    position = nk.play_out(game, greedy, greedy, seed=1).positions[-9]
    assert len(game.moves(position)) > 1
    assert nk.expert(clock.slowed(Othello(), USUAL), position) == nk.perfect(game, position)


@pytest.mark.slow
@pytest.mark.parametrize("game", [Kalah(6, 4), with_estimate(Othello())], ids=repr)
def test_it_beats_a_greedy_player_from_both_seats(game):
    player = partial(nk.expert, limit=60_000)
    assert nk.play_out(game, player, greedy, seed=0).winner == 1
    assert nk.play_out(game, greedy, player, seed=0).winner == 2


def test_it_takes_a_box_that_is_offered():
    position = nk.Match(game := Boxes(3, 3), moves=[(0, 1), (1, 0), (2, 1)]).position
    assert nk.expert(game, position, limit=50_000) == [(1, 2)]


@pytest.mark.parametrize("game", [Pig(100), with_estimate(Pig(100))], ids=["plain", "estimate"])
@pytest.mark.parametrize(("pot", "move"), [(2, "roll"), (70, "hold")])
def test_in_pig_it_rolls_on_a_small_pot_and_holds_a_large_one(game, pot, move):
    assert nk.expert(game, (0, 0, pot, "X", False), limit=2_000_000) == [move]


def test_hints_are_prompt_and_mark_one_guess_as_a_guess(clock):
    board = nk.play(clock.slowed(Kalah(6, 4), USUAL))
    clock.now = 0
    click(board, "Hints", True)
    assert clock.now < 2
    assert re.findall('aria-description="(.*?)"', board.state["html"]).count("best?") == 1
    assert "only a guess" in text(board)


@pytest.mark.parametrize("make", [nk.ConnectFour, Four])
def test_hints_see_a_loss_in_two_and_a_win_in_one(clock, make):
    match = nk.Match(game := clock.slowed(make(), USUAL), moves=OPEN_THREE)
    assert {its[:2] for its in hints_at(game, match.position).values()} == {(-1, 2)}
    position = match.after(1).position
    assert hints_at(game, position)[5][:2] == (1, 1)
    assert nk.expert(game, position) == [5]


@pytest.mark.slow
def test_solve_says_who_wins_and_what_to_declare(clock, monkeypatch):
    monkeypatch.setattr(general, "BRIEF_LIMIT", 10_000)
    position = nk.Match(Four(), moves=[6, 0, 6, 0, 6, 1]).position
    with pytest.raises(nk.TooBig, match=r"to move wins.*best_score = 1"):
        nk.solve(Four()).value(position)
    declared = Four()
    declared.best_score = 1
    assert nk.solve(declared).value(position) == 1


@SHARED_CLOCK
@given(games_with_turns(most=14), st.sampled_from([0, 0.003, 0.03, 0.2]), st.integers(0, 9))
def test_however_short_of_time_hints_and_reviews_say_only_what_is_true(clock, game, slow, seed):
    value = plain_value(type(game)(game.nodes))
    match = nk.play_out(game, nk.random_move, nk.random_move, seed=seed)

    def worth(position, move):
        after = game.moves(position)[move]
        return value(after) * (1 if same_mover(game, position, after) else -1)

    for move, hint in hints_at(clock.slowed(game, slow), game.start).items():
        true = worth(game.start, move)
        assert hint.value in (None, sign_of(true) if hint.only_who_wins else true)
        assert not hint.guess or hint.value is None
    review = nk.review(match)
    for position, mover, told in zip(match.positions, match.movers, review.values, strict=False):
        true = value(position) * (1 if mover == 1 else -1)
        assert told in (None, true, sign_of(true))
    for mistake in review.mistakes.values():
        played = worth(mistake.position, mistake.played)
        assert min(worth(mistake.position, move) for move in mistake.better) > played
    assert str(review)


def test_a_review_of_kalah_is_prompt_and_calls_no_guess_a_mistake(clock):
    game = Kalah(6, 4)
    match = nk.play_out(game, greedy, nk.random_move, seed=1)
    clock.slowed(game, USUAL)
    review = nk.review(match)
    assert clock.now < 5.5
    assert None not in review.values[-5:]
    assert 0 in review.guesses and "only a guess" in str(review)
    assert all(review.values[number] is None for number in review.guesses)
    assert not {number - 1 for number in review.mistakes} & set(review.guesses)


def test_a_review_finds_the_short_wins_that_were_missed_and_allowed(clock):
    game = clock.slowed(nk.ConnectFour(), 0.0001)
    review = nk.review(nk.Match(game, moves=[*OPEN_THREE, 1, 0, 6]))
    assert 7 in review.mistakes.keys() | review.oversights.keys()
    assert (review.mistakes | review.oversights)[7].better == [5]
    moves = [3, 3, 2, 4, 4, 3, 1, 0, 5, 3, 3, 6, 3, 6, 2, 4, 2, 5]
    review = nk.review(nk.Match(game, moves=moves))
    assert review.values[-4:] == [-1] * 4
    assert review.before_decisive and "No mistake" not in str(review)


def test_a_review_of_an_opening_claims_nothing(clock):
    review = nk.review(nk.Match(clock.slowed(Othello(), USUAL), moves=[8]))
    assert (review.values, review.mistakes, review.oversights) == ([None] * 2, {}, {})
    assert review.words()[0].startswith("Cannot judge")


def test_a_first_roll_that_is_not_solved_does_not_spoil_a_review(clock):
    class Unlucky(RollFirst):
        def moves(self, position):
            if position[0] > 5:
                return {1: (position[0] + 1, "X", 1)}  # for ever
            return super().moves(position) | ({3: (6, "X", 1)} if position == self.start else {})

    match = nk.play_out(RollFirst(), nk.perfect, nk.perfect, seed=0)
    review = nk.review(nk.Match(clock.slowed(Unlucky(), USUAL), moves=match.moves))
    assert review.values[0] is None
    assert review.words()[0] == "No mistake found."


def test_lookahead_takes_a_win_whatever_the_size_of_its_estimates():
    game = nk.ConnectFour()
    position = nk.Match(game, moves=[0, 1, 0, 1, 0, 6]).position
    for size in 0.1, 50, 10**30, float("inf"):
        assert nk.lookahead(2, lambda board, size=size: size)(game, position) == [0]


def test_a_playout_that_goes_round_is_a_draw():
    class Endless(Shuffle):
        def moves(self, at):
            return {"step": (at + 1) % 400, "hop": (at + 2) % 400}

    assert "scored 0 on" in nk.mcts(20).why(Endless(), 0, nk.mcts(20)(Endless(), 0))
