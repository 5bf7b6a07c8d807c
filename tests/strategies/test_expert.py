from functools import partial
from random import Random

import pytest

from nimkit import Match, Nim, Sticks, TicTacToe, expert, perfect, solve
from nimkit.core.support.tool_cache import caching
from nimkit.games.tictactoe.solver import TicTacToeSolver
from nimkit.strategies.expert import look_further
from tests.example_games import Custom, quiet_board, reachable

CUBE = TicTacToe((4, 4, 4))
QUICK = 30_000  # steps


def board(game, crosses, noughts):
    marks = dict.fromkeys(crosses, "X") | dict.fromkeys(noughts, "O")
    return "".join(marks.get(cell, ".") for cell in range(len(game.start)))


@pytest.mark.parametrize("game", [TicTacToe(), Sticks(30, (1, 3, 4)), Nim(misere=True)], ids=repr)
def test_it_is_perfect_where_the_solver_answers(game):
    with caching():
        for position in reachable(game)[::13]:
            assert expert(game, position) == perfect(game, position)
    assert expert.why(game, game.start, expert(game, game.start)[0]).startswith("I solved this")


@pytest.mark.parametrize("limit", [1, QUICK])
def test_it_wins_at_once_and_blocks_however_little_it_may_think(limit):
    assert expert(CUBE, board(CUBE, [0, 1, 2], [20, 21, 22]), limit=limit) == [3]
    assert expert(CUBE, board(CUBE, [0, 1, 47], [20, 21, 22]), limit=limit) == [23]


def test_it_stops_an_open_three():
    game = TicTacToe(9, 5)
    assert expert(game, board(game, [39, 40, 41], [0, 80]), limit=QUICK) in ([38], [42])


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize("game", [CUBE, TicTacToe(7, 5)], ids=repr)
def test_it_beats_random_play(game, seat):
    match, random = Match(game), Random(seat)
    while not match.over:
        mine = len(match.moves) % 2 + 1 == seat
        moves = expert(game, match.position, limit=QUICK) if mine else game.moves(match.position)
        match = match.after(random.choice(list(moves)))
    assert match.winner == seat


@pytest.mark.parametrize(
    ("game", "empty"), [(TicTacToe(5, 4), 15), (TicTacToe(misere=True), 5)], ids=repr
)
def test_what_it_calls_forced_really_wins(game, empty):
    solution, forced = solve(game), 0
    for seed in range(40):
        position = quiet_board(game, Random(seed), empty)
        look = partial(look_further, game) if game.misere else TicTacToeSolver(game).best_guess
        guess = look(position, 5_000)
        if guess.forced:
            forced += 1
            assert {solution.value(game.moves(position)[move]) for move in guess.moves} == {-1}
    assert forced >= 5


def test_it_looks_ahead_in_any_game():
    # A trap one move deep, a win three moves deep, and a road that never ends.
    ends = {"start": {"trap": "t", "road": 1, "win": "a"}, "t": {0: "end"}, "end": {}}
    ends |= {"a": {0: "b"}, "b": {0: "end"}}
    game = Custom("start", lambda at: ends[at] if at in ends else {0: at + 1})
    assert expert(game, "start", limit=QUICK) == ["win"]
    del ends["start"]["win"]
    assert expert(game, "start", limit=QUICK) == ["road"]


@pytest.mark.slow
def test_it_says_when_it_guessed_and_always_guesses_the_same():
    with caching():
        moves = expert(CUBE, CUBE.start)
        why = expert.why(CUBE, CUBE.start, moves[0])
    assert why.startswith("I could not solve this, so I looked")
    assert expert(CUBE, CUBE.start) == moves


def test_a_finished_game_has_no_moves():
    assert expert(CUBE, board(CUBE, [0, 1, 2, 3], [20, 21, 22]), limit=1) == []
