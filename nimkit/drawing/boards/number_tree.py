"""A node of a `NumberTree`."""

from nimkit.core.game import Move, Position
from nimkit.core.support.prose import shorten
from nimkit.drawing.boards.base import Look
from nimkit.drawing.boards.choice import built_in_look
from nimkit.drawing.scene import Scene
from nimkit.games.number_tree import NumberTree


class TreeLook(Look):
    """As in the textbook, a node has no picture, and a branch has a label only if it is named."""

    game_class = NumberTree
    payoffs, marks = True, ()  # MAX and MIN are said already

    def move_label(self, move: Move, tight: bool = False) -> str:
        name = str(move) if self.position in self.game.named else ""
        return shorten(self.said(move) or name, 18)

    def node(self, before: Position, tight: bool) -> Scene:
        return Scene(0, 0)


@built_in_look.register
def _(game: NumberTree, position: Position) -> Look | None:
    return TreeLook(game, position)
