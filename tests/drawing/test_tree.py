from itertools import pairwise

from hypothesis import given

import nimkit as nk
from nimkit.drawing.trees.layout import GUTTER, Layout
from nimkit.drawing.trees.search_tree import SearchTree
from nimkit.drawing.trees.solved_tree import grow, write_solution
from tests.core.test_searches import TREES


def number(badge):
    return float(badge.replace("−", "-"))


@given(TREES)
def test_nodes_keep_apart_and_show_the_values_of_minimax(tree):
    game = nk.NumberTree(tree)
    root = grow(game, (), 99, False)
    write_solution(game, root)
    for node in root.family():
        node.spot = node, ""
        if node.children:
            choose = min if node.depth % 2 else max
            assert number(node.badge) == choose(number(child.badge) for child in node.children)
            marked = [child.badge for child in node.children if child.best]
            assert marked == [node.badge] * node.best
    scene = Layout(game, root, [node.badge for node in root.family()], []).draw("")
    assert all(GUTTER - 3.1 <= spot.x <= scene.width - spot.width for spot in scene.spots)
    for left, right in pairwise(scene.spots):
        assert left.x + left.width < right.x or left.y + left.height < right.y


@given(TREES)
def test_the_nodes_saved_are_what_minimax_enters_beyond_alphabeta(tree):
    game = nk.NumberTree(tree)
    search = nk.alphabeta(game)
    drawn = SearchTree(search, whole=True)
    drawn.draw(search.steps)
    saved = nk.minimax(game).visited - search.visited
    assert drawn.tally(search.steps).endswith(f"saved {saved}.")
    assert sum(node.state == "pruned" for node in drawn.layout.nodes) == saved
