"""`explore`: the minimax tree, growing where you click."""

from functools import partial
from typing import Any

from nimkit.core.dice import has_dice
from nimkit.core.errors import TooBig, whole_number, yes_or_no
from nimkit.core.game import Game, Position
from nimkit.core.support.prose import count
from nimkit.core.symmetry import has_symmetry
from nimkit.core.validation import read_position
from nimkit.drawing.boards import look, position_words
from nimkit.drawing.html import Content
from nimkit.drawing.scene import Scene
from nimkit.drawing.trees.layout import Layout, Node
from nimkit.drawing.trees.solved_tree import (
    MOST_NODES,
    come_back_key,
    grow,
    seed,
    sprout,
    value_key,
    write_solution,
)
from nimkit.widgets.controls import Controls, frame, note, row, status
from nimkit.widgets.digests import move_saved_as, saved_move
from nimkit.widgets.view import View

DEEPEST = 60


def explore(
    game: Game,
    position: Any = None,
    *,
    depth: int = 1,
    values: bool = True,
    symmetry: bool = False,
) -> "Explorer":
    """The minimax tree from `position`, open to `depth`. A click opens or closes a node.

    `values=False` hides the values until they are revealed, and `symmetry=True` merges
    equivalent moves. Both can be changed in the widget.

    >>> from nimkit import Sticks
    >>> explore(Sticks(5))
    Minimax tree of 4 nodes.
    At 5, MAX has 3 moves. Its value for MAX is +1.
    """
    root, depth = read_position(game, position), whole_number(depth, "depth")
    values, symmetry = yes_or_no(values, "values"), yes_or_no(symmetry, "symmetry")
    tree = grow(game, root, min(depth, DEEPEST), symmetry)
    if tree is None:
        fits = max(each for each in range(min(depth, DEEPEST)) if grow(game, root, each, symmetry))
        raise TooBig(f"That tree has more than {MOST_NODES} nodes: use depth={fits} or less.")
    return Explorer(game, tree, values, symmetry)


class Explorer(View):
    """What `explore` shows."""

    def __init__(self, game: Game, root: Node, values: bool, symmetry: bool) -> None:
        super().__init__()
        self._game, self._values, self._symmetry = game, values, symmetry
        self._root = self._chosen = root
        self._earlier_roots: list[Node] = []
        self._revealed: set[Position] = set()
        self._begin(f"{game!r} {root.position!r}")

    def _progress(self) -> Any:
        roots = [*self._earlier_roots, self._root]
        trees = zip(roots, [*roots[1:], self._root], strict=True)
        return [self._values, self._symmetry, [self._outline(*each) for each in trees]]

    def _summary(self, progress: Any) -> str:
        def nodes(outline: list[Any]) -> int:
            return 1 + sum(nodes(inner) for _, inner in outline[-1])

        return f"A tree of {count(nodes(progress[-1][-1]), 'node')}"

    def _work(self) -> Any:
        return self._progress()[-1]

    def _outline(self, node: Node, next_root: Node) -> list[Any]:
        """Whether a node is the next root, whether it is revealed, and the same of its children."""
        below = [
            [saved_move(each.move, each.position), self._outline(each, next_root)]
            for each in node.children
        ]
        return [node.position == next_root.position, node.position in self._revealed, below]

    def _restore(self, progress: Any) -> None:
        self._values, symmetry, outlines = progress
        positions, roots = [[*self._earlier_roots, self._root][0].position], []
        self._revealed = set()
        for outline in outlines:
            roots.append(seed(self._game, positions[-1]))
            self._regrow(roots[-1], outline, positions)
        *self._earlier_roots, self._root = roots
        self._merge(symmetry)

    def _regrow(self, node: Node, outline: list[Any], roots: list[Position]) -> None:
        is_next_root, revealed, below = outline
        if is_next_root:
            roots.append(node.position)
        if revealed:
            self._revealed.add(node.position)
        if below:
            sprout(self._game, node, symmetry=False)
        children = {child.move: child for child in node.children}
        moves = {move: child.position for move, child in children.items()}
        for saved, inner in below:
            self._regrow(children[move_saved_as(saved, moves)], inner, roots)

    def _click(self, node: Node) -> None:
        # The first click on an open node only chooses it, so that it can be made the root.
        if node.children and node is self._chosen:
            node.children = []
        elif not node.children and not node.over:
            self._open(node)
        self._chosen = node

    def _open(self, node: Node) -> None:
        sprout(self._game, node, self._symmetry)
        if node.depth >= DEEPEST or sum(1 for _ in self._root.family()) > MOST_NODES:
            node.children, self._chosen = [], node
            raise TooBig(
                "The tree is as large as it can be: close a branch, or make this node the root."
            )

    def _make_root(self) -> None:
        self._earlier_roots.append(self._root)
        self._replant(self._chosen)

    def _back(self) -> None:
        self._replant(self._earlier_roots.pop())

    def _merge(self, wanted: bool) -> None:
        self._symmetry = wanted
        self._replant(self._root)

    def _replant(self, node: Node) -> None:
        self._root = self._chosen = self._copy(node, seed(self._game, node.position))

    def _copy(self, old: Node, new: Node) -> Node:
        """Open below `new` what is open below `old`, as far as merging leaves it."""
        if old.children:
            sprout(self._game, new, self._symmetry)
            twins = {child.move: child for child in old.children}
            for child in new.children:
                self._copy(twins.get(child.move, child), child)
        return new

    def _show_values(self, wanted: bool) -> None:
        self._values, self._revealed = wanted, set()

    def _is_shown(self, node: Node) -> bool:
        return self._values or node.over or node.position in self._revealed

    def _scenes(self) -> tuple[Scene, Scene]:
        """The tree as it stands, and its column of MAX and MIN."""
        write_solution(self._game, self._root)
        nodes = list(self._root.family())
        badges = [node.badge for node in nodes]
        for node in nodes:
            if not self._is_shown(node):
                node.badge, node.tone = "", "plain"
            node.best = node.best and self._values
            node.chosen = node is self._chosen
            node.spot = node, self._label(node)
        layout = Layout(self._game, self._root, badges, [])
        return layout.draw(f"Minimax tree of {count(len(nodes), 'node')}."), layout.gutter

    def _label(self, node: Node) -> str:
        above = node.parent
        name = look(self._game, above.position).move_name(node.move) if above else "Root"
        name += f", with probability {node.probability}" if node.probability else ""
        value = f"value {node.badge}" if node.badge else "value hidden"
        name += ", which has come back" if node.has_come_back else ""
        return f"{name}: {position_words(self._game, node.position)}, {value}"

    def _words(self) -> str:
        game, node = self._game, self._chosen
        mark = look(game, node.position).mark
        moves = count(len(game.moves(node.position)), "move")
        mover = f"{node.mover} ({mark})" if mark else node.mover
        state = "the game is over" if node.over else f"{mover} has {moves}"
        if node.chances:
            state = f"the dice have {count(len(node.chances), 'outcome')}"
        noun = "expected value" if has_dice(game) and not node.over else "value"
        if any(child.merged > 1 for child in node.children):
            state += f", {len(node.children)} of them distinct"
        value = {"": "What is its value?", "?": "It is too big to solve quickly."}.get(
            node.badge, f"Its {noun} for MAX is {node.badge}."
        )
        words = position_words(game, node.position)
        drawn = len(words) > 24 or look(game, node.position).text_rows()
        told = f"{'Here' if drawn else f'At {words}'}, {state}. {value}"
        if node is self._root and self._earlier_roots:
            told += f" MAX is now {mark or 'the player who is next at this root'}."
        return told

    def _draw(self, controls: Controls) -> Content:
        (scene, gutter), chosen, spots = self._scenes(), self._chosen, []
        for spot in scene.spots:
            key, click = f"node {id(spot.key)}", partial(self._click, spot.key)
            is_open = None if spot.key.over else str(bool(spot.key.children)).lower()
            spots += [controls.spot(scene, spot, key, click, aria_expanded=is_open)]
        in_view = [spot for spot in scene.spots if chosen in (spot.key, spot.key.parent)]
        reveal = None if self._is_shown(chosen) else partial(self._revealed.add, chosen.position)
        buttons = [controls.checkbox("Show values", self._values, self._show_values)]
        if has_symmetry(self._game) or self._symmetry:
            buttons += [controls.checkbox("Merge equivalent moves", self._symmetry, self._merge)]
        if not self._values:
            buttons += [controls.button("Reveal this value", reveal)]
        buttons += [
            controls.button("Make this the root", self._make_root if chosen.parent else None)
        ]
        buttons += [controls.button("Earlier root", self._back if self._earlier_roots else None)]
        keys = [value_key(self._game), *come_back_key(self._root.family())]
        return [
            row(buttons),
            self._with_offer(status(self._words(), class_="nk-brief"), controls),
            self._alert(look(self._game, chosen.position).warning()),
            frame(scene, "Tree", spots, in_view=in_view, gutter=gutter),
            note(" ".join(["Click a node to open it, and again to close it.", *keys])),
        ]

    def _still(self) -> tuple[Scene, str]:
        return self._scenes()[0], self._words()
