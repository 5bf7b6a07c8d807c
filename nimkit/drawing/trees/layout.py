"""Lay out a game tree so that nothing overlaps, and draw it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from nimkit.core.dice import Chances
from nimkit.core.game import Game, Move, Position
from nimkit.core.support.prose import probability_words, shorten
from nimkit.drawing.boards import has_payoffs, look
from nimkit.drawing.scene import Box, Line, Scene, Spot, Text, circle, text_width

GUTTER, WIDE_GUTTER = 74, 112  # for the words MAX and MIN; and for CHANCE, or a key to the signs
LABEL, BADGE, NOTE, EDGE = 18, 26, 20, 26  # heights, from the top of a row
MARKER, SIGN = 30, 18  # the size of ▲ or ▼, as a node and beside a badge
SIGNS = {"MAX": ("▲", "x"), "MIN": ("▼", "o"), "CHANCE": ("●", "soft")}
DICE_EDGE, ALONG = 50, 0.68  # the height of a branch with a probability, and how far down that is
AGAIN = 22  # the size of the sign on a position that has come back
LAPTOP = (1_100, 400)  # the room for a tree on a small screen


@dataclass(eq=False)
class Node:
    """A position in a drawn tree, with what is written round it."""

    position: Position
    move: Move = None
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)
    is_min: bool = False  # is MIN to move?
    chances: Chances | None = None  # if dice choose here
    merged: int = 1  # how many equivalent moves it stands for
    over: bool = False
    badge: str = ""  # its value, as written
    tone: str = "plain"  # or "win", "draw" or "loss", for MAX
    note: str = ""  # alpha and beta
    best: bool = False  # is the move to it on the line of best play?
    state: str = ""  # or "unseen" or "pruned"
    chosen: bool = False  # is it the one that is being spoken of?
    spot: tuple[Any, str] | None = None  # the key and label of its button

    @property
    def depth(self) -> int:
        """Moves from the root."""
        return 0 if self.parent is None else self.parent.depth + 1

    @property
    def has_come_back(self) -> bool:
        """Is its position also one of those above it?"""
        above = self.parent
        while above and above.position != self.position:
            above = above.parent
        return above is not None

    @property
    def mover(self) -> str:
        """MAX, MIN or CHANCE."""
        return "CHANCE" if self.chances else "MIN" if self.is_min else "MAX"

    @property
    def probability(self) -> str:
        """Of the move to this node, if dice choose it."""
        chances = self.parent and self.parent.chances
        return probability_words(chances[self.move]) if chances else ""

    def family(self) -> Iterator["Node"]:
        """This node and all below it."""
        yield self
        for child in self.children:
            yield from child.family()


class Layout:
    """Where each node stands. What is written on nodes may change afterwards, within the room
    kept for the widest of `badges` and `notes`. A `tight` layout saves width where it can.

    A narrow tree that is too tall for a laptop is flat: its words stand beside its pictures. A
    game with no pictures is drawn as in the textbook, with ▲ for MAX, ▼ for MIN and a circle for
    chance. Other trees have those signs beside their values, unless each row is one player's.
    """

    def __init__(
        self, game: Game, root: Node, badges: list[str], notes: list[str], tight: bool = False
    ) -> None:
        self.game, self.root, self.nodes = game, root, list(root.family())
        self._words, self._tight = (badges, notes), tight
        self._size = 14 if tight else 17 if has_payoffs(game) else 16  # of a badge's text
        self._badge = max(26, *(text_width(text, self._size, True) + 8 for text in ["", *badges]))
        self._gap = 3 if tight else 8  # between siblings; cousins stand twice as far apart
        self._pictures, self._labels = {}, {}
        self._placed: dict[Node, Scene] = {}  # pictures stay put from one drawing to the next
        for node in self.nodes:
            before = node.parent and node.parent.position
            self._pictures[node] = look(game, node.position).node(before, tight)
            label = look(game, before).move_label(node.move, tight) if node is not root else ""
            self._labels[node] = f"{label} ×{node.merged}" if label and node.merged > 1 else label
        self._bare = not self._pictures[root].width
        if self._bare and not tight:  # a few leaves are spread out, so that branches slope
            leaves = sum(not node.children for node in self.nodes)
            self._gap = max(8, min(44, 480 // leaves - int(self._badge)))
        for node in self.nodes if self._bare else ():
            self._pictures[node] = _marker(node, self._labels[node])
            self._labels[node] = ""
        self._rows: list[list[Node]] = [[] for _ in {node.depth for node in self.nodes}]
        for node in self.nodes:
            self._rows[node.depth - root.depth].append(node)
        movers = [_movers(row) for row in self._rows]
        self._signed = any(len(each) > 1 or "CHANCE" in each for each in movers)
        self._gutter = WIDE_GUTTER if self._signed else GUTTER
        self._arrange(flat=False)
        tall = sum(self._height(row) + self._edge(row) for row in self._rows) > LAPTOP[1]
        if tall and not self._bare and self.natural_width < LAPTOP[0]:
            self._arrange(flat=True)
            if self.natural_width > LAPTOP[0]:
                self._arrange(flat=False)

    def close_up(self, node: Node) -> "Layout":
        """One node and its children, side by side."""
        top = replace(node)
        top.children = [replace(child, parent=top, children=[]) for child in node.children]
        return Layout(self.game, top, *self._words)

    def _arrange(self, flat: bool) -> None:
        self._flat, self.x = flat, {self.root: 0.0}  # at first measured from each node's parent
        self._small = 16 if flat or (self._bare and not self._tight) else 13  # labels and notes
        self._note = max(text_width(text, self._small) for text in ["", *self._words[1]])
        left, right = self._pack(self.root)
        self.natural_width = self._gutter + max(right) - min(left) + 12
        self.width = max(self.natural_width, 560)
        self.x[self.root] = self._gutter - min(left) + (self.width - self.natural_width) / 2
        for node in self.nodes:
            for child in node.children:
                self.x[child] += self.x[node]

    def _words_width(self, node: Node) -> float:
        note = self._note if node.children else 0
        badge = self._badge + (2 * SIGN if self._has_sign(node) else 0)
        if node.has_come_back:
            badge = self._badge + 2 * AGAIN
        chance = text_width(node.probability, 14) / ALONG
        return max(badge, note, text_width(self._labels[node], self._small), chance)

    def _has_sign(self, node: Node) -> bool:
        return self._signed and not self._bare and not node.over

    def _edge(self, row: list[Node]) -> float:
        return DICE_EDGE if any(node.probability for node in row) else EDGE

    def _half_width(self, node: Node) -> float:
        picture, words = self._pictures[node].width, self._words_width(node)
        return (picture + 4 + words if self._flat else max(picture, words)) / 2

    def _tallest(self, row: list[Node]) -> float:
        return max(self._pictures[node].height for node in row)

    def _under_badge(self, row: list[Node]) -> float:
        note = NOTE if self._note and any(node.children for node in row) else 0
        return max(note, 12 if any(not node.children and not node.over for node in row) else 0)

    def _above_picture(self, node: Node) -> float:
        return 2 if self._bare else 8 if node is self.root else LABEL

    def _height(self, row: list[Node]) -> float:
        words = self._above_picture(row[0]) + BADGE + self._under_badge(row)
        return (max(self._tallest(row), words) if self._flat else self._tallest(row) + words) + 6

    def _pack(self, node: Node) -> tuple[list[float], list[float]]:
        """Push the children's subtrees together, and give the outline of the result, row by row."""
        left: list[float] = []
        right: list[float] = []
        for child in node.children:
            its_left, its_right = self._pack(child)
            needed = [
                edge - its_edge + self._gap * (2 if row else 1)
                for row, (edge, its_edge) in enumerate(zip(right, its_left, strict=False))
            ]
            shift = self.x[child] = max(needed, default=0)
            left += [edge + shift for edge in its_left[len(left) :]]
            right[: len(its_right)] = [edge + shift for edge in its_right]
        middle = self.x[node.children[-1]] / 2 if node.children else 0
        for child in node.children:
            self.x[child] -= middle
        half = self._half_width(node)
        return [-half, *(x - middle for x in left)], [half, *(x - middle for x in right)]

    def draw(self, alt: str) -> Scene:
        scene = Scene(self.width, 0, alt)
        self.gutter = Scene(self._gutter - 4, 0)  # a copy, for a widget to hold still as it scrolls
        feet: dict[Node, float] = {}  # where the lines to a node's children begin
        for row in self._rows:
            top = scene.height + (self._edge(row) if row[0] is not self.root else 0)
            scene.height, tallest = top + self._height(row), self._tallest(row)
            self._draw_band(scene, row, top)
            above = [node.parent for node in row if node is not self.root and node.parent]
            for draw in self._draw_edge, self._draw_probability:  # no line may cross a number
                for node, parent in zip(row, above, strict=False):
                    draw(scene, node, self.x[parent], feet[parent], top)
            for node in row:
                feet[node] = self._draw_node(scene, node, top, tallest)
        return scene

    def _draw_band(self, scene: Scene, row: list[Node], top: float) -> None:
        # The bands go first, so that the lines from the row above lie over them.
        scene.shapes.insert(0, Box(0, top, self.width, scene.height - top, "band", corner=8))
        movers, x, y = _movers(row), self._gutter / 2 - 2, (top + scene.height) / 2
        if len(movers) > 1:
            y -= 9 * (len(movers) - 1)
            words = [
                Text(8, y + 18 * at, f"{SIGNS[name][0]} {name}", 15, SIGNS[name][1], True, "start")
                for at, name in enumerate(movers)
            ]
        else:
            playing = [node for node in row if not node.over]
            mark = look(self.game, playing[0].position).mark if playing else ""
            words = [Text(x, y - 10 if mark else y, (movers or ["END"])[0], 19, bold=True)]
            if mark:
                colour = mark.lower() if mark in ("X", "O") else "soft"
                verb = "rolls" if movers == ["CHANCE"] else "plays"
                who = f"{mark} {verb}" if len(mark) < 3 else shorten(mark, 8)
                words += [Text(x, y + 12, who, 16 if len(mark) < 3 else 13, colour)]
        scene.add(*words)
        self.gutter.add(Box(0, top, self.gutter.width, scene.height - top, "band"), *words)
        self.gutter.height = scene.height

    def _draw_edge(self, scene: Scene, node: Node, x: float, y: float, top: float) -> None:
        to_x, pruned = self.x[node], node.state == "pruned"
        colour = "focus" if node.best else "faint" if node.state in ("unseen", "pruned") else "soft"
        scene.add(Line(x, y, to_x, top, colour, 4.5 if node.best else 1.3, pruned))
        if pruned and node.parent and node.parent.state != "pruned":
            at_x, at_y = x + (to_x - x) * 0.75, y + (top - y) * 0.75
            scene.add(
                *(Line(at_x - 6, at_y - dy, at_x + 6, at_y + dy, "loss", 3) for dy in (6, -6))
            )

    def _draw_probability(self, scene: Scene, node: Node, x: float, y: float, top: float) -> None:
        if text := node.probability:
            at_x, at_y = x + (self.x[node] - x) * ALONG, y + (top - y) * ALONG
            half = text_width(text, 14) / 2
            scene.add(Box(at_x - half, at_y - 9, 2 * half, 18, "paper", corner=5))
            scene.add(Text(at_x, at_y, text, 14))

    def _draw_node(self, scene: Scene, node: Node, top: float, tallest: float) -> float:
        """Gives the height at which the lines to its children begin."""
        x, picture = self.x[node], self._pictures[node]
        tallest = picture.height if self._bare else tallest  # so that a leaf meets its branch
        label, note = self._above_picture(node), NOTE if node.children and self._note else 0
        if self._flat:
            half, high = self._half_width(node), scene.height - top - 6
            corner = x - half, top + 3 + (high - picture.height) / 2
            words_x, badge_top = x + half - self._words_width(node) / 2, top + label + 2
            whole, foot = Box(x - half - 3, top + 1, 2 * half + 6, high + 4), scene.height - 2
        else:
            half, foot = (
                max(picture.width, self._badge) / 2,
                top + label + tallest + BADGE + note + 2,
            )
            corner = x - picture.width / 2, top + label + (tallest - picture.height) / 2
            words_x, badge_top = x, top + label + tallest + 2
            whole = Box(x - half - 3, top + label - 1, 2 * half + 6, tallest + BADGE + 4)
        if node.chosen:
            scene.add(Box(*whole[:4], "fresh", "focus", 3, 8))
        if node not in self._placed:
            self._placed[node] = Scene(0, 0)
            self._placed[node].place(picture, *corner)
        scene.add(*self._placed[node].shapes)
        ink = "focus" if node.best else "soft"
        scene.add(Text(words_x, top + 10, self._labels[node], self._small, ink))
        self._draw_badge(scene, node, words_x, badge_top)
        if node.state == "pruned" or (node.state == "unseen" and not self._bare):
            scene.add(
                Box(whole.x + 2, whole.y + 2, whole.width - 4, whole.height - 3, "veil", corner=4)
            )
        if node.spot:
            scene.add(Spot(whole.x, top, whole.width, scene.height - top, *node.spot))
        return foot

    def _draw_badge(self, scene: Scene, node: Node, x: float, top: float) -> None:
        fill, ink = ("paper", "ink") if node.tone == "plain" else (f"{node.tone}-tint", node.tone)
        # A finished game has a square badge, and a value that is backed up has a round one.
        corner = 2 if node.over else 12
        outline = ink if node.badge and node.state != "unseen" else "faint"
        scene.add(Box(x - self._badge / 2, top, self._badge, 24, fill, outline, 1.3, corner))
        scene.add(Text(x, top + 12, node.badge, self._size, ink, True))
        if self._has_sign(node):
            sign, colour = SIGNS[node.mover]
            scene.add(Text(x - (self._badge + SIGN) / 2 - 1, top + 12, sign, SIGN, colour))
        if node.has_come_back:
            scene.add(Text(x + (self._badge + AGAIN) / 2, top + 12, "↺", AGAIN, "focus", True))
        if node.children:
            scene.add(Text(x, top + 36, node.note, self._small))
        elif not (node.over or node.has_come_back):
            fan = [(x + way * 3, top + 27, x + way * 9, top + 35) for way in (-1, 0, 1)]
            scene.add(*(Line(*ends, "soft", 1.2) for ends in fan))


def _movers(row: list[Node]) -> list[str]:
    present = {node.mover for node in row if not node.over}
    return [name for name in SIGNS if name in present]


def _marker(node: Node, name: str) -> Scene:
    """A triangle or a circle, with the node's name beside it. A leaf has only its name."""
    wide = text_width(name, 16, True)
    if node.over:
        return Scene(wide or 1, 20 if name else 0, shapes=[Text(wide / 2, 10, name, 16, bold=True)])
    scene = Scene(MARKER + 2 * wide, MARKER)
    shape, colour = SIGNS[node.mover]
    if node.chances:
        scene.add(circle(scene.width / 2, MARKER / 2, MARKER / 2 - 2, colour))
    else:
        scene.add(Text(scene.width / 2, MARKER / 2, shape, MARKER + 2, colour))
    scene.add(Text(wide, MARKER / 2, name, 16, bold=True, anchor="end"))
    return scene
