"""A pile of matchsticks, in pictures and in words."""

from itertools import groupby
from typing import Any

from nimkit.core.errors import TooBig
from nimkit.core.game import Move, Position
from nimkit.core.support.prose import count
from nimkit.core.validation import legal_moves
from nimkit.drawing.boards.base import Click, Look, Play
from nimkit.drawing.boards.choice import built_in_look
from nimkit.drawing.scene import Box, Line, Scene, Spot, Text, text_width
from nimkit.games.sticks import Sticks

FEW_TAKES, MOST_CLICKABLE = 12, 50


class PileLook(Look):
    """A number of sticks. Under the `usual` rules, more is known of the moves and other piles."""

    game_class = Sticks
    counted, most_sticks = True, 1_000

    def usual_phrase(self, move: Move) -> tuple[str, str]:
        return ("take", str(move)) if type(move) is int else super().usual_phrase(move)

    def contract(self, kind: str = "") -> str:
        return "In this game a position is the number of sticks left."

    def why_illegal(self, move: Any) -> str:
        if type(move) is int and move == 0:
            return "but taking 0 sticks is not a move"
        if type(move) is int and move > self.position:
            return f"but the pile holds only {self.position}"
        return ""

    def buttons(self, picture: Scene) -> list[Move]:
        # A pile keeps the same few as it shrinks, so that none jumps.
        few = self.usual and len(self.game.take) <= FEW_TAKES
        return list(self.game.take) if few else list(legal_moves(self.game, self.position))

    def map_range(self) -> range | None:
        return range(self.position + 1) if self.usual else None

    def node(self, before: Position, tight: bool) -> Scene:
        return self.card(14, margin=4) if tight else self.small()

    def small(self, before: Position = None) -> Scene:
        """Its number, over the sticks themselves while they fit."""
        sticks = self.position
        width = max(44, text_width(str(sticks), 18, True) + 10)
        scene = Scene(width, 48, count(sticks, "stick"))
        scene.add(Box(1, 1, width - 2, 46, "paper", "soft", 1, 6))
        drawn = sticks if sticks <= 30 else 0
        scene.add(Text(width / 2, 14 if drawn else 24, str(sticks), 18, bold=True))
        rows = -(-drawn // 10)
        for index in range(drawn):
            row, column = divmod(index, 10)
            across = min(drawn, 10)
            pitch, height = min(6, 35 / across), 19 / rows
            x, y = width / 2 + (column - (across - 1) / 2) * pitch, 26 + row * height
            scene.add(
                Line(x, y + 1, x, y + height - 3, "wood", 2), Line(x, y, x, y + 0.6, "tip", 2.4)
            )
        return scene

    def large(self, play: Play) -> Scene:
        """A click on a stick takes it and all those after it."""
        if (sticks := self.position) > self.most_sticks:
            raise too_many_sticks(self.most_sticks)
        room = max(play.first, play.before, sticks, 1)  # so the pile keeps its shape as it shrinks
        per_row = min(room, 25 if room <= 75 else 50 if room <= 400 else 100)
        pitch = min(34, 620 / _across(per_row))
        height = min(120, pitch * (5 if room <= per_row else 3.2))
        row_height = height * 1.05 + pitch * 0.8
        scene = Scene(620, 60 + -(-room // per_row) * row_height, count(sticks, "stick"))
        scene.add(Text(310, 26, f"{count(sticks, 'stick')} left", 34, bold=True))
        left, places = (620 - pitch * (_across(per_row - 1) + 0.5)) / 2, []
        for index in range(max(sticks, play.before)):
            x, y = left + pitch * _across(index % per_row), 60 + index // per_row * row_height
            draw_stick(scene, x, y, height, gone=index >= sticks)
            places.append(Box(x - pitch / 2, y - 3, pitch, height + 6, "veil"))
        moves = legal_moves(self.game, sticks).items()
        takes = {kept: move for move, kept in moves if type(kept) is int and 0 <= kept < sticks}
        if takes:
            refusal = "Click a stick with a number under it: you take it and all after it."
            click = Click("pile", refusal=refusal, mouse_only=True)
            scene.add(Spot(0, 56, scene.width, scene.height - 56, click, ""))
        for index in sorted(takes)[-MOST_CLICKABLE:]:
            (x, y, *_), move, going = places[index], takes[index], places[index:sticks]
            below = x + pitch / 2, y + height + pitch * 0.6
            scene.add(Text(*below, str(len(going)), pitch * 0.62, "x", True))
            click = Click(f"stick {index}", (move,), preview=veils(going), mouse_only=True)
            scene.add(Spot(x, y, pitch, row_height, click, self.move_name(move)))
        return scene


def draw_stick(scene: Scene, x: float, y: float, height: float, gone: bool = False) -> None:
    """A match standing at `x` with its head at `y`, or the outline of one that was just taken."""
    wide = max(height * 0.08, min(height * 0.11, 6))
    if gone:
        scene.add(Line(x, y + 3, x, y + height - 3, "soft", wide * 0.3, dashed=True))
    else:
        scene.add(Box(x - wide / 2, y + wide, wide, height - wide, "wood", corner=wide / 3))
        scene.add(Box(x - wide * 0.8, y, wide * 1.6, wide * 2.3, "tip", corner=wide * 0.8))


def veils(sticks: list[Box]) -> tuple[Box, ...]:
    """The boxes round some sticks, joined into one for each row."""
    rows = [list(row) for _, row in groupby(sticks, key=lambda box: box.y)]
    return tuple(row[0]._replace(width=row[-1].x + row[-1].width - row[0].x) for row in rows)


def too_many_sticks(most: int) -> TooBig:
    return TooBig(
        f"A board has room for {most:,} sticks: start with fewer, or ask nk.solve(game) who wins."
    )


def _across(index: int) -> float:
    """How many stick widths along a row a stick stands. Fives, as in a tally, give nothing away."""
    return index + index // 5 * 0.55 + 0.5


@built_in_look.register
def _(game: Sticks, position: Position) -> Look | None:
    return (
        PileLook(game, position) if type(position) is int and position >= 0 else None
    )  # a subclass may have others
