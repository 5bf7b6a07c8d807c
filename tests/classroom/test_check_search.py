"""`check_search` and `step_through(search=)`, on model-written searches, right and wrong."""

import math
import re
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import inf
from typing import NamedTuple

import pytest

import nimkit as nk
from nimkit.classroom.checks.check_search import Trial
from nimkit.classroom.checks.number_trees import count_nodes, trees
from nimkit.referee.leaves import needless, proved_by, textbook_reads
from nimkit.referee.own_search import Searcher
from tests.example_games import Custom
from tests.games_with_turns import Gamble, Kalah
from tests.widgets.clicking import click, keys, text


def negamax(soft=True, ties=True, order=list, deep=True, start=-inf, hasty=False):
    def search(game, position, alpha=-inf, beta=inf):
        moves = game.moves(position)
        if not moves:
            return game.score(position)
        best = start if soft else alpha
        for after in order(moves.values()):
            theirs = search(
                game, after, -beta if deep else -inf, -max(alpha if deep else best, best)
            )
            best = max(best, -theirs)
            if best > beta or (ties and best == beta) or (hasty and beta < inf):
                return best if soft or hasty else beta
        return best

    return search


def plain(game, position):
    if not game.moves(position):
        return game.score(position)
    return max(-plain(game, game.moves(position)[move]) for move in game.moves(position))


def pair(game, position, maximising=True, alpha=-1000, beta=1000):
    def is_over(at):
        return not game.moves(at)

    if is_over(position):
        return game.score(position) * (1 if maximising else -1)
    for after in game.moves(position).values():
        worth = pair(game, after, not maximising, alpha, beta)
        alpha, beta = (max(alpha, worth), beta) if maximising else (alpha, min(beta, worth))
        if beta <= alpha:
            break
    return alpha if maximising else beta


@pytest.mark.slow
@pytest.mark.parametrize(
    "search",
    [
        *(negamax(soft, ties) for soft, ties in product((True, False), repeat=2)),
        negamax(order=lambda after: list(after)[::-1]),
        pair,
    ],
)
def test_every_usual_form_of_alpha_beta_passes(search):
    assert nk.check_search(search).passed


@pytest.mark.parametrize(
    ("search", "words"),
    [
        (plain, "On [4, [2, 6]], plain found the right value, but read the leaf 6, which alpha"),
        (negamax(deep=False), "read the leaf 9, which alpha-beta skips. By then MIN could get 4 "),
        (negamax(hasty=True), "returned 6, but the value for MAX is 4. It skipped the leaf 4"),
        (negamax(start=0), "On [-7], search returned 0, but the value for MAX is −7. It had"),
        (lambda game, position: 0, "without reading any leaf"),
        (lambda game, position: (3, 0), "returned (3, 0): return one number"),
        (lambda game, position: game.moves(position)[5], "raised KeyError: 5"),
        (lambda game, position: None, "Not attempted yet."),
    ],
)
def test_a_fault_is_shown_on_a_small_tree(search, words):
    feedback = nk.check_search(search)
    assert not feedback.passed and words in repr(feedback)


def test_the_tree_is_drawn_with_its_leaf_ringed():
    shapes = nk.check_search(plain).evidence.scene.shapes
    (ring,) = [each for each in shapes if getattr(each, "stroke", "") == "focus"]
    inside = [
        each.text
        for each in shapes
        if getattr(each, "text", "")
        and 0 < each.x - ring.x < ring.width
        and 0 < each.y - ring.y < ring.height
    ]
    assert inside == ["6"]


def test_a_search_that_needs_more_arguments_is_told_to_give_defaults():
    with pytest.raises(nk.NimkitError, match="give any others defaults"):
        nk.check_search(lambda game, position, alpha, beta: 0)


@pytest.mark.slow
def test_the_references_agree_with_our_own_alpha_beta():
    stock = trees(every_order_to=5)
    assert [*map(count_nodes, stock)] == sorted(map(count_nodes, stock))
    for tree in map(nk.NumberTree, stock):
        search = nk.alphabeta(tree)
        read = [step.position for step in search.steps if step.kind == "leaf"]
        assert textbook_reads(tree, []) == read
        assert needless(tree, read) == []
        assert proved_by(tree, read) == (search.value, search.value)
        assert proved_by(tree, read[:-1]) != (search.value, search.value)


class Symmetry(nk.Game):
    """Two moves may lead to one position, and one position lies at many depths."""

    start = 5

    def moves(self, n):
        return {"one": n - 1, "halve": n // 2} if n else {}


@pytest.mark.parametrize("search", [negamax(), pair])
def test_a_right_search_is_retold_as_our_own_is(search):
    tree = nk.NumberTree(trees()[-5])
    for game, at in [(nk.Sticks(7), 7), (nk.TicTacToe(), "XO..X.X.O"), (tree, ())]:
        assert nk.step_through(game, at, search=search)._tree.steps == nk.alphabeta(game, at).steps


@pytest.mark.parametrize("game", [Symmetry(), nk.Sticks(6), nk.Nim(1, 2)], ids=repr)
def test_positions_that_come_twice_are_kept_apart(game):
    assert nk.step_through(game, search=plain, prune=False)._tree.steps == nk.minimax(game).steps
    assert nk.step_through(game, search=negamax())._tree.steps == nk.alphabeta(game).steps


def sentences(view):
    told = [text(view, "status")]
    while "Forward" in keys(view):
        click(view, "Forward")
        told.append(text(view, "status"))
    return told


def test_a_wrong_search_is_shown_as_it_ran():
    tree = nk.NumberTree([4, [6, 2], [1, 9]])
    told = sentences(nk.step_through(tree, search=negamax(hasty=True)))
    assert [each for each in told if "1 move untried" in each and "α < β" in each]
    assert all(fact in told[-1] for fact in ("returns 6", "is 4", "skipped a leaf"))
    told = sentences(nk.step_through(tree, search=plain))
    [needless] = [each for each in told if "would have skipped" in each]
    assert "second move" in needless and "value 9" in needless
    assert "right value" in told[-1] and "1 leaf" in told[-1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"search": plain, "depth": 2}, "leave out depth"),
        ({"search": plain}, "plain looks at too many nodes"),
        ({"search": lambda game, at: 0}, "reached no finished game"),
        ({"search": lambda game, at: game.moves("XXXOO....")}, "place in the tree is unknown"),
        ({"search": lambda game, at: 1 / 0}, "raised ZeroDivisionError"),
        ({"search": 3}, "should be a function"),
    ],
)
def test_a_search_that_cannot_be_shown_gets_a_sentence(options, words):
    with pytest.raises(nk.NimkitError, match=words):
        nk.step_through(nk.TicTacToe(), **options)


def asks_again_and_again(game, position, alpha=-inf, beta=inf):
    if len(game.moves(position)) == 0:
        return game.score(position)
    for move in game.moves(position):
        if -asks_again_and_again(game, game.moves(position)[move], -beta, -alpha) > alpha:
            alpha = -asks_again_and_again(game, game.moves(position)[move], -beta, -alpha)
        if alpha >= beta:
            break
    return alpha


def peeks(game, position):
    order = partial(sorted, key=lambda after: len(game.moves(deepcopy(after))))
    return negamax(order=order)(game, position)


def remembers(game, position):
    @cache
    def search(at, alpha, beta):
        for after in game.moves(at).values():
            if (alpha := max(alpha, -search(after, -beta, -alpha))) >= beta:
                break
        return alpha if game.moves(at) else game.score(at)

    return search(position, -inf, inf)


class Coins(NamedTuple):
    left: int


@dataclass(frozen=True)
class Boxed:
    left: int


def boxed(kind):
    return Custom(kind(5), lambda at: {n: kind(at.left - n) for n in (1, 2) if n <= at.left})


FORMS = [negamax(soft, ties) for soft, ties in product((True, False), repeat=2)]
PLACES = [(nk.Sticks(4), 4), (nk.Sticks(7), 7), (Symmetry(), 5), (nk.TicTacToe(), "XO..X.X.O")]
PLACES += [(boxed(Coins), None), (boxed(Boxed), None), (nk.NumberTree(trees()[-9]), ())]


@pytest.mark.slow
@pytest.mark.parametrize("search", [*FORMS, pair, asks_again_and_again, peeks, remembers])
def test_whatever_passes_the_check_is_shown_with_no_complaint(search):
    assert nk.check_search(search).passed
    for game, at in PLACES:
        told = sentences(nk.step_through(game, at, search=search))
        assert told[-1].endswith("which is the right value.")
        assert not re.search("would have|untried", " ".join(told))


@pytest.mark.slow
@pytest.mark.parametrize(
    "search", [*FORMS, plain, negamax(deep=False), negamax(hasty=True), negamax(start=0)]
)
def test_the_check_and_the_picture_agree_on_every_tree(search):
    for tree in [
        each for each in trees()[::3] if str(each).count("[") < 12 or count_nodes(each) > 40
    ]:
        view = nk.step_through(nk.NumberTree(tree), search=search)
        ending = view._narrate(view._steps[-1])
        fault = Trial(Searcher(search), tree, prune=True).fault
        assert ending.endswith("which is the right value.") == (not fault), tree


def test_nothing_is_claimed_of_alpha_after_a_wrong_cut():
    view = nk.step_through(nk.NumberTree([2, [6, 4]]), search=negamax(hasty=True))
    told = " ".join(sentences(view))
    assert "which makes α 2" in told and not re.search("α[^.]*6", told.partition("untried")[2])
    click(view, "Back")
    assert not re.search("α=6|≥6", view.state["html"])


def test_a_move_taken_for_a_position_is_named():
    def search(game, position):
        later = [-search(game, after) for after in game.moves(position)]
        return max(later) if later else game.score(position)

    words = "call search with position=., but that is a move"
    assert re.search(words, str(nk.check_search(search)))
    with pytest.raises(nk.NimkitError, match=words):
        nk.step_through(nk.Sticks(4), search=search)


def test_a_fault_that_needs_a_deep_tree_is_shown_on_few_leaves():
    def forgets_beta(game, at, alpha=-inf, beta=inf):
        best = -inf if game.moves(at) else game.score(at)
        for after in game.moves(at).values():
            best = max(best, -forgets_beta(game, after, -beta, -alpha))
            alpha = best if len(at) % 2 else max(alpha, best)
            if alpha >= beta:
                break
        return best

    tree = re.match(r"On (.*), forgets_beta", nk.check_search(forgets_beta).details)[1]
    assert tree.count(",") <= 4


def test_a_memory_with_text_for_keys_is_not_called_a_wrong_cut():
    memory = {}

    def value(game, pile):
        if str(pile) not in memory:
            later = [-value(game, after) for after in game.moves(pile).values()]
            memory[str(pile)] = max(later) if later else game.score(pile)
        return memory[str(pile)]

    told = " ".join(sentences(nk.step_through(nk.Sticks(6), search=value, prune=False)))
    assert "may be a cut or a memory" in told and "do not prove" not in told


def general(prune=True, weigh=True, normalise=True, reopen=True, finish_first=True, extra=0):
    def search(game, position, depth=inf, evaluate=None, alpha=-inf, beta=inf):
        def worth(after, alpha, beta):
            if game.turn(after) == game.turn(position):
                return search(game, after, depth - 1, evaluate, alpha, beta)
            return -search(game, after, depth - 1, evaluate, -beta, -alpha)

        moves = game.moves(position)
        if depth + extra == 0 and (moves or not finish_first):
            return evaluate(position)
        if not moves:
            return game.score(position)
        if weights := game.chances(position):
            weights = {move: float(weights[move]) if weigh else 1 for move in moves}
            window = (-inf, inf) if reopen else (alpha, beta)
            total = sum(weights[move] * worth(moves[move], *window) for move in moves)
            return total / (sum(weights.values()) if normalise else 1)
        best = -inf
        for after in moves.values():
            best = max(best, worth(after, max(alpha, best), beta))
            if prune and best >= beta:
                break
        return best

    return search


@pytest.mark.slow
@pytest.mark.parametrize("depth, dice", [(True, False), (False, True), (True, True)])
def test_a_right_search_with_a_depth_or_dice(depth, dice):
    assert nk.check_search(general(), depth=depth, dice=dice).passed


@pytest.mark.parametrize(
    "search, options, told",
    [
        (general(prune=False), {"dice": True}, "which alpha-beta skips. By then M"),
        (general(prune=False), {"depth": True}, "which alpha-beta skips. By then M"),
        (general(weigh=False), {"dice": True}, "It had read enough leaves"),
        (general(normalise=False), {"dice": True}, "It had read enough leaves"),
        (general(reopen=False), {"dice": True}, "It skipped the leaf"),
        (plain, {"dice": True, "prune": False}, "but the value for MAX is"),
        (general(finish_first=False), {"depth": True}, "evaluate on a finished game"),
        (general(extra=1), {"depth": True}, "with depth 0.*position 1 move deep"),
    ],
)
def test_a_wrong_search_with_a_depth_or_dice(search, options, told):
    feedback = nk.check_search(search, **options)
    assert not feedback.passed and re.search(told, feedback.details), feedback


def test_your_own_search_can_be_stepped_through_with_turns_and_dice():
    for game in Kalah(2, 2), Gamble(2):
        view = nk.step_through(game, search=general())
        click(view, "Step", 999)
        assert text(view, "status").endswith("which is the right value.")


def with_dice(asks_turn=True, cuts=False):
    def search(game, position, alpha=-math.inf, beta=math.inf):
        if not (moves := game.moves(position)):
            return game.score(position)
        weights = game.chances(position)

        def worth(after, low, high):
            same = game.turn(after) == game.turn(position) if asks_turn else bool(weights)
            return search(game, after, low, high) if same else -search(game, after, -high, -low)

        if not weights:
            best = -math.inf
            for after in moves.values():
                best = max(best, worth(after, max(alpha, best), beta))
                if best >= beta:
                    break
            return best
        total, left = 0, Fraction(1)
        for move, after in moves.items():
            share = Fraction(weights[move]) / sum(weights.values())
            total, left = total + share * worth(after, -math.inf, math.inf), left - share
            if cuts and total + left * game.best_score <= alpha:  # Ballard's cut
                return total + left * game.best_score
        return total

    return search


def test_with_dice_a_search_must_ask_whose_turn_it_is():
    told = repr(nk.check_search(with_dice(asks_turn=False), dice=True))
    assert told.startswith("Not yet. On DiceSticks(4) at") and "right on all the trees" in told


@pytest.mark.parametrize("prune", [False, True])
def test_a_cut_at_a_chance_node_by_the_best_score_is_right(prune):
    assert nk.check_search(with_dice(cuts=True), dice=True, prune=prune).passed
