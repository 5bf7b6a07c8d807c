"""The minimax tree of a position, with the solver's values, cut off where it can still be read."""

from collections.abc import Iterable

from nimkit.core.dice import chances_at, has_dice, same_value
from nimkit.core.errors import TooBig
from nimkit.core.game import Game, Move, Position
from nimkit.core.solver.outcomes import UNKNOWN, Outcome, move_outcomes, outcome
from nimkit.core.support.prose import count, number_words
from nimkit.core.symmetry import distinct_moves
from nimkit.core.turns import sign_after
from nimkit.core.validation import final_score, legal_moves
from nimkit.drawing.boards import has_payoffs, look, position_words, result_word
from nimkit.drawing.scene import Scene
from nimkit.drawing.trees.layout import Layout, Node

MOST_NODES = 400


def seed(game: Game, position: Position, move: Move = None, parent: Node | None = None) -> Node:
    """A node with no children yet."""
    moves = legal_moves(game, position)
    node = Node(position, move, parent, chances=chances_at(game, position, moves), over=not moves)
    if parent:
        node.is_min = parent.is_min != (sign_after(game, parent.position, position) < 0)
    return node


def sprout(game: Game, node: Node, symmetry: bool) -> None:
    """Give `node` its children."""
    moves = legal_moves(game, node.position)
    distinct = distinct_moves(game, node.position, moves) if symmetry else dict.fromkeys(moves, 1)
    if len(distinct) > MOST_NODES:
        raise TooBig(
            f"There are {len(distinct):,} moves here, too many to draw: try a later position."
        )
    node.children = [seed(game, moves[move], move, node) for move in distinct]
    for child in node.children:
        child.merged = distinct[child.move]


def grow(
    game: Game, position: Position, depth: int, symmetry: bool, min_first: bool = False
) -> Node | None:
    """The tree down to `depth`, or None if it has too many nodes to draw."""
    nodes = [seed(game, position)]
    nodes[0].is_min = min_first
    for node in nodes:
        if node.depth < depth and not node.has_come_back:
            sprout(game, node, symmetry)
            nodes += node.children
        if len(nodes) > MOST_NODES:
            return None
    return nodes[0]


def write_value(game: Game, node: Node, value: float | None, prefix: str = "") -> None:
    """Put a value for MAX on a node. A prefix such as ≤ shows that it is not the whole truth."""
    plain = has_payoffs(game)
    node.badge = "?" if value is None else prefix + number_words(value, signed=not plain)
    node.tone = "plain" if plain or prefix or value is None else result_word(value)


def write_solution(game: Game, root: Node) -> None:
    """Put the solver's value on every node, and mark one line of best play."""
    found = {root: outcome(game, root.position)}
    root.best = True
    for node in root.family():
        value = final_score(game, node.position) if node.over else found[node].value
        write_value(game, node, value and value * (-1 if node.is_min else 1))
        # Each hopeless question costs a second, so below an unknown value none is asked.
        moves = move_outcomes(game, node.position) if node.children and value is not None else {}
        for child in node.children:
            its = moves.get(child.move, UNKNOWN)
            sign = 1 if child.is_min == node.is_min else -1
            found[child], child.best = Outcome(its.value and sign * its.value, None), False
        if not node.best or value is None or node.chances:
            continue
        worths = {child: moves.get(child.move, UNKNOWN).value for child in node.children}
        keeping = [
            child
            for child, its in worths.items()
            if its is not None and same_value(game, its, value)
        ]
        if keeping:
            choose = min if value > 0 else max
            choose(keeping, key=lambda child: moves[child.move].distance or 0).best = True


def whole_solved_tree(game: Game, position: Position) -> Layout:
    """All of a tree that is known to be small, with its values."""
    root = grow(game, position, MOST_NODES, symmetry=False)
    assert root is not None
    write_solution(game, root)
    return Layout(game, root, [node.badge for node in root.family()], [])


def draw_blank(layout: Layout, given: Iterable[Node], estimated: bool = False) -> tuple[Scene, str]:
    """A tree to fill in, with values only on the `given` nodes; and its caption."""
    game, nodes = layout.game, layout.nodes
    for node in set(nodes).difference(given):
        node.badge, node.note, node.tone = "", "", "plain"
    for node in nodes:
        node.best = False
    where, size = position_words(game, layout.root.position), count(len(nodes), "node")
    scene = layout.draw(f"A tree of {size} from {where}, with values to fill in.")
    beyond = "≈ marks an estimate" if estimated else ""
    return scene, " ".join([value_key(game, estimated), *cut_and_merged(nodes, beyond)])


def draw_solved(layout: Layout, values: bool) -> tuple[Scene, str]:
    """A solved tree, and a caption that says what was merged or cut off."""
    game, root, nodes = layout.game, layout.root, layout.nodes
    if not values:
        return draw_blank(layout, [node for node in nodes if node.over])
    where, size = position_words(game, root.position), count(len(nodes), "node")
    scene = layout.draw(f"Minimax tree of {size} from {where}. The value for MAX is {root.badge}.")
    parts = [value_key(game)]
    if any(node.best for node in nodes[1:]):
        parts.append("The thick line is one line of best play.")
    unknown = any(node.badge == "?" for node in nodes)
    parts += cut_and_merged(nodes, "" if unknown else "the values come from solving the rest")
    if unknown:
        parts.append("? marks a position too big to solve quickly.")
    return scene, " ".join([*parts, look(game, root.position).warning()])


def value_key(game: Game, estimated: bool = False) -> str:
    """How to read the values. An estimate above 0 is no win."""
    if has_dice(game):
        return (
            "Values are expected payoffs to MAX, who picks the largest; MIN picks the smallest. "
            "A chance node (●) takes the average, weighted by the probabilities on its branches."
        )
    if has_payoffs(game):
        return "Values are payoffs to MAX, who picks the largest; MIN picks the smallest."
    if estimated:
        return "Values are for MAX, who picks the largest; MIN picks the smallest."
    return "Values are for MAX: + is a win, 0 a draw, − a loss."


def come_back_key(nodes: Iterable[Node]) -> list[str]:
    """A sentence, if any of the nodes needs it."""
    has_any = any(node.has_come_back for node in nodes)
    return ["↺ marks a position that has come back."] if has_any else []


def cut_and_merged(nodes: list[Node], beyond: str) -> list[str]:
    """Sentences on what a tree leaves out. `beyond` says where a cut-off node's value is from."""
    parts = []
    if (most := max(node.merged for node in nodes)) > 1:
        parts.append(f"Equivalent moves are merged (×{most} means {most} of them).")
    parts += come_back_key(nodes)
    ends = [n for n in nodes if not (n.over or n.children or n.has_come_back)]
    if cut := [n for n in ends if n.state != "pruned"]:
        where = f"Cut off after {count(cut[0].depth, 'move')}"
        parts.append(f"{where}; {beyond}." if beyond else f"{where}.")
    return parts
