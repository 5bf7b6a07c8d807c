"""What every game must do, and that every tool takes every game."""

import math
import pickle
from html import unescape

import pytest

import nimkit as nk
from nimkit.core.support.prose import number_words
from tests import student_games
from tests.example_games import reachable
from tests.games_with_turns import plain_value
from tests.widgets.clicking import click, keys

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("game", student_games.EVERY_KIND, ids=ascii),
]


def test_rules_are_well_formed(game):
    for position in reachable(game):
        assert game.parse(position) == position
        assert game.moves(position) == game.moves(position)
        assert isinstance(game.position_text(position), str)


def repeats(game):
    return nk.census(game).games == math.inf


def test_solvers_and_searches_agree_with_the_textbook(game):
    solution, plain, endless = (
        nk.solve(game),
        plain_value(game, lambda unfinished: 0),
        repeats(game),
    )
    for position in reachable(game)[-200:]:
        if endless:  # so count the moves, and call it a draw when they run out
            assert solution.value(position) == pytest.approx(plain(position, 100), abs=1e-9)
            continue
        found = [nk.minimax(game, position).value, nk.alphabeta(game, position).value]
        assert [solution.value(position), *found] == [plain(position)] * 3


def test_equivalent_positions_have_one_value(game):
    plain, values = nk.solve(game).value if repeats(game) else plain_value(game), {}
    for position in reachable(game):
        value = plain(position)
        assert values.setdefault(game.canonical_position(position), value) == value


def test_perfect_is_judged_perfect_and_wins_the_tournament(game):
    assert nk.check(game, nk.perfect).verdict == "perfect"
    assert nk.tournament(game, [nk.perfect, nk.random_move]).ranking[0].name == "perfect"
    assert not nk.review(nk.play_out(game, nk.perfect, nk.perfect, seed=1)).mistakes


def test_mcts_plays_legal_moves_and_finds_a_best_one_near_the_end(game):
    solution, player = nk.solve(game), nk.mcts(300)
    for position in nk.play_out(game, nk.random_move, nk.random_move, seed=1).positions[:-1]:
        if game.chances(position):
            continue
        move = player(game, position)
        assert move in game.moves(position)
        if len(game.moves(position)) < 30 and nk.minimax(game, position, depth=6).visited < 40:
            assert move in solution.best_moves(position)


def test_menace_learns_only_legal_moves(game):
    menace = nk.Menace(game, seed=1, seat="both")
    menace.train(games=30)
    assert nk.check(game, menace).verdict in ("beatable", "sound", "perfect")


def test_a_board_can_be_played_to_the_end_and_restored_from_its_code(game):
    board = nk.play(game, nk.random_move, hints=True, seed=1)
    while not board.match.over:
        before = board.match
        for key in 2 * (
            keys(board, "move") + keys(board, "cell") + keys(board, "game")
        ):  # a move may take two clicks
            if board.match == before:
                click(board, key)
        assert board.match != before
    code = board.state["html"].split("<code>")[1].split("</code>")[0]
    names = {"nk": nk, **vars(student_games)}
    assert eval(unescape(code), names).match == board.match


def test_trees_show_its_value(game):
    value = nk.solve(game).value()
    written = number_words(value)
    assert nk.plot_tree(game).get_label().replace("+", "").endswith(f"MAX is {written}.")
    assert repr(nk.explore(game)).replace("+", "").endswith(f"MAX is {written}.")
    assert "The search starts at the root" in repr(nk.step_through(game, depth=2))


def test_the_other_players_and_judges_take_it(game):
    match = nk.play_out(game, nk.expert, nk.lookahead(2), seed=1)
    assert 1 not in [match.movers[number - 1] for number in nk.review(match).mistakes]
    assert sum(nk.odds(game, nk.mcts(3), nk.lookahead(1))) == pytest.approx(1, abs=1e-9)
    assert nk.census(game).positions == len(reachable(game))


def test_a_match_survives_pickling(game):
    match = nk.play_out(game, nk.random_move, nk.random_move, seed=2)
    assert pickle.loads(pickle.dumps(match)) == match
