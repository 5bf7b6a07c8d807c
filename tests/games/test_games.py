from functools import partial

import numpy as np
import pytest

import nimkit as nk


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: nk.Sticks(-1), "0 or more, not -1"),
        (lambda: nk.Sticks(2.5), "whole number"),
        (lambda: nk.Sticks(True), "whole number"),
        (lambda: nk.Sticks(take=(0, 1)), "1 or more, not 0"),
        (lambda: nk.Sticks(take=3), r"as in take=\(1, 2, 3\)"),
        (lambda: nk.Sticks(take=()), "take is empty"),
        (lambda: nk.Sticks(misere="False"), "True or False"),
        (lambda: nk.Nim(3, -1), "Each heap"),
        (lambda: nk.TicTacToe(3, 4), "use k=3 or less"),
        (lambda: nk.TicTacToe(1000), "at most 400 cells"),
        (lambda: nk.TicTacToe(first_mark="Z"), '"X" or "O"'),
        (lambda: nk.NumberTree([[1], []]), "lists that are not empty"),
        (lambda: nk.solve(nk.Sticks), r"add brackets, as in Sticks\(\)"),
        (lambda: nk.play("sticks"), "is not a game"),
    ],
)
def test_bad_arguments_get_a_sentence(make, words):
    with pytest.raises(ValueError, match=words):
        make()


def test_arguments_as_people_type_them():
    assert repr(nk.Sticks("12", take=[4, 1, 1])) == "Sticks(12, take=(1, 4))"
    assert repr(nk.Nim([np.int64(3), 4])) == "Nim(3, 4)"
    assert repr(nk.TicTacToe("3x4", first_mark="o")) == 'TicTacToe((3, 4), first_mark="O")'


def test_a_subclass_may_set_its_start():
    class Ten(nk.Sticks):
        start = 10

    class Centre(nk.TicTacToe):
        start = "... .x. ..."

    assert (Ten().start, Ten(7).start, Centre().start) == (10, 7, "....X....")


def test_a_match_never_changes():
    match = nk.Match(nk.Sticks(4))
    after = match.after(np.int64(3))
    assert (match.position, after.position, after.moves) == (4, 1, (3,))
    assert type(after.moves[0]) is int
    assert (after.over, after.winner, after.after(1).winner) == (False, None, 2)
    with pytest.raises(AttributeError, match="never changes"):
        match.position = 1


@pytest.mark.parametrize("move", [0, 4, True, "1", None, [1]])
def test_an_illegal_move_is_a_value_error(move):
    with pytest.raises(ValueError, match=r"choose from \[1, 2, 3\]"):
        nk.Match(nk.Sticks()).after(move)


def own_game(**members):
    return type("Mine", (nk.Game,), members)()


EXACT_TOOLS = [
    lambda game: nk.solve(game, limit=100_000).value(),
    lambda game: nk.census(game, limit=100_000),
    lambda game: nk.alphabeta(game, limit=100_000),
    lambda game: nk.check(game, nk.random_move, limit=100_000),
    lambda game: nk.odds(game, nk.random_move, nk.random_move, limit=100_000),
    lambda game: nk.Menace(game, limit=100_000),
]
TOOLS = [
    *EXACT_TOOLS,
    lambda game: nk.play_out(game, nk.random_move, nk.random_move, limit=100_000),
    lambda game: nk.tournament(game, [nk.random_move] * 2, limit=100_000),
]


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    ("game", "words"),
    [
        (own_game(start=3, moves=lambda self, n: [n - 1]), "a list: it must return a dict"),
        (own_game(start=3, moves=lambda self, n: {1: n - 1} if n else None), r"return \{\} when"),
        (own_game(start=[1, 2], moves=lambda self, p: {}), "use a tuple"),
        (own_game(start=(1,), moves=lambda self, p: {1: [0]}), "use a tuple"),
        (own_game(moves=lambda self, p: {}), "has no start position"),
        (own_game(start=3), "has no moves method"),
        (own_game(start=0, moves=lambda self, n: {1: n + 1}), "limit="),
    ],
)
def test_mistakes_in_a_game_are_explained_by_every_tool(tool, game, words):
    with pytest.raises(ValueError, match=words):
        tool(game)


@pytest.mark.parametrize("name", ["moves", "score", "turn", "chances", "canonical_position"])
def test_a_forgotten_self_is_explained(name):
    with pytest.raises(ValueError, match=rf"begin it with `def {name}\(self, position\):`"):
        own_game(start=3, **{name: lambda n: {}})
    assert nk.solve(own_game(start=3, moves=staticmethod(lambda n: {}))).value() == -1


@pytest.mark.parametrize("tool", [partial(nk.census, symmetry=True), nk.plot_tree, nk.Menace])
def test_a_list_as_a_canonical_position_is_explained(tool):
    game = own_game(
        start=(2, 1),
        moves=lambda self, p: {1: p[1:]} if p else {},
        canonical_position=lambda self, p: sorted(p),
    )
    with pytest.raises(ValueError, match=r"Mine.canonical_position is \[.*use a tuple"):
        tool(game)


def test_new_rules_on_an_ordinary_board_still_refuse_a_mistyped_one():
    class Blocked(nk.TicTacToe):
        def moves(self, board):
            return {cell: after for cell, after in super().moves(board).items() if cell != 4}

    for typed in ("X.O/.X./..", "xo./...", "X.O.X...", [["X", "O"]]):
        with pytest.raises(ValueError, match="9"):
            Blocked().parse(typed)
    for new_kind in ("X...#....", ("X........", 2)):
        assert Blocked().parse(new_kind) == new_kind


def test_an_edited_game_gives_no_stale_answer():
    game = own_game(start=4, moves=lambda self, n: {k: n - k for k in (1, 2, 3) if k <= n})
    assert (nk.solve(game).value(), nk.perfect(game, 5)) == (-1, [1])
    type(game).moves = lambda self, n: {k: n - k for k in (1, 2) if k <= n}
    assert (nk.solve(game).value(), nk.perfect(game, 5)) == (1, [2])
