from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nimkit as nk
from tests.example_games import Custom, reachable

TEXTBOOK = nk.NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])  # Russell and Norvig, figure 5.2
LEAVES = st.sampled_from([-3, -1, -0.5, 0, 0.25, 1, 2, 7])
TREES = st.recursive(LEAVES, lambda below: st.lists(below, min_size=1, max_size=3), max_leaves=30)


def plain_alphabeta(tree, alpha, beta, is_max, entered):
    entered.append(tree)
    if not isinstance(tree, list):
        return tree
    best = -inf if is_max else inf
    for child in tree:
        value = plain_alphabeta(child, alpha, beta, not is_max, entered)
        best = max(best, value) if is_max else min(best, value)
        alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best


def test_the_textbook_tree_prunes_just_4_and_6():
    search = nk.alphabeta(TEXTBOOK)
    assert (search.value, search.move, search.visited) == (3, 0, 11)
    assert [step.value for step in search.steps if step.kind == "leaf"] == [3, 12, 8, 2, 14, 5, 2]
    assert [(s.position, s.skipped) for s in search.steps if s.kind == "cut"] == [((1,), (1, 2))]


@pytest.mark.slow
def test_published_node_counts():
    assert nk.minimax(nk.TicTacToe()).visited == 549_946
    search = nk.alphabeta(nk.TicTacToe())
    assert search.visited == 18_297 == len({step.node for step in search.steps})


@pytest.mark.slow
def test_searches_agree_with_the_solver_on_every_position():
    game, values = nk.TicTacToe(), {}
    solution = nk.solve(game)
    for board in reversed(reachable(game)):
        # One level of minimax over values already checked is the whole search, by induction.
        shallow = nk.minimax(game, board, depth=1, evaluate=lambda after: values[after])
        pruned, values[board] = nk.alphabeta(game, board), solution.value(board)
        assert shallow.value == pruned.value == values[board]
        assert shallow.move == pruned.move == next(iter(solution.best_moves(board)), None)


@given(TREES)
def test_generated_trees_against_plain_alphabeta(tree):
    game, entered = nk.NumberTree(tree), []
    value = plain_alphabeta(tree, -inf, inf, True, entered)
    search, solution = nk.alphabeta(game), nk.solve(game)
    assert (search.value, search.visited) == (value, len(entered))
    assert (nk.minimax(game).value, nk.minimax(game).move) == (solution.value(), search.move)
    for step in search.steps:  # no value on show, and no bound, is false
        if step.kind in ("back up", "leaf"):
            true = solution.value(step.position) * (-1) ** step.depth
            assert {"": true == step.value, "≤": true <= step.value, "≥": true >= step.value}[
                step.bound
            ]


def test_a_depth_limit_makes_an_estimate():
    cut_off, whole = nk.minimax(nk.Sticks(9), depth=2), nk.minimax(nk.Sticks(3), depth=3)
    assert (cut_off.value, cut_off.estimate, whole.estimate) == (0, True, False)
    assert "an estimate" in repr(cut_off)
    assert nk.minimax(nk.Sticks(9), depth=1, evaluate=lambda game, n: n / 10).value == -0.6


def test_order_changes_the_work_and_not_the_value():
    game = nk.TicTacToe()
    listed = nk.alphabeta(game, order=[4, 0, 2, 6, 8])
    called = nk.alphabeta(game, order=lambda board: [4, 0, 2, 6, 8])
    assert (listed.value, listed.move) == (0, 4)
    assert listed.visited == called.visited < 18_297


def test_no_depth_overflows_the_stack():
    assert nk.alphabeta(nk.Sticks(20_001, take=[1])).value == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"depth": -1}, "0 or more"),
        ({"depth": 1, "evaluate": lambda n: None}, "must return a number"),
        ({"evaluate": 3}, "should be a function"),
        ({"order": "best"}, "list of the moves"),
        ({"limit": 100}, "limit=1_000"),
    ],
)
def test_bad_arguments(options, words):
    with pytest.raises(ValueError, match=words):
        nk.minimax(nk.Sticks(), **options)


@pytest.mark.parametrize("game", [nk.Sticks(30, (2, 5)), nk.Nim(2, 3), nk.TicTacToe()], ids=repr)
def test_the_glance_at_a_games_size_never_overestimates(game):
    for position in reachable(game)[::37]:
        assert game.fewest_positions(position) <= len(reachable(game, position))


@given(TREES, st.sampled_from([nk.minimax, nk.alphabeta]))
def test_best_moves_are_the_solvers(tree, search):
    game = nk.NumberTree(tree)
    found = search(game)
    assert found.best_moves == nk.solve(game).best_moves()
    assert found.steps == search(game).steps  # searching on has left no trace in the record


@pytest.mark.slow
def test_symmetry_tries_one_move_of_each_kind():
    search = nk.minimax(nk.TicTacToe(), symmetry=True)
    leaves = [step for step in search.steps if step.kind == "leaf"]
    assert len(leaves) == 26_830  # OEIS A048245


@pytest.mark.parametrize("search", [nk.minimax, nk.alphabeta])
def test_only_a_depth_limit_makes_a_loop_harmless(search):
    game = Custom(0, lambda n: {"on": (n + 1) % 3})
    assert search(game, depth=7).visited == 8
    with pytest.raises(ValueError, match="loop, 0 -> 1 -> 2 -> 0"):
        search(game)
