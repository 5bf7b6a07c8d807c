"""A pile of matchsticks, in pictures and in words."""

from typing import Any

from nimkit.backstage.answers import Move, Position
from nimkit.looks import Hints, Look
from nimkit.support.errors import TooBig
from nimkit.support.prose import count
from nimkit.support.scene import Box, Line, Scene, Text, text_width

FEW_TAKES = 12


class PileLook(Look):
    """A number of sticks. Under the `usual` rules, more is known of the moves and other piles."""

    counted, most_sticks = True, 1_000

    def phrase(self, move: Move) -> tuple[str, str]:
        return ("take", str(move)) if type(move) is int else super().phrase(move)

    def contract(self, kind: str = "") -> str:
        return "In this game a position is the number of sticks left."

    def why_illegal(self, move: Any) -> str:
        if type(move) is int and move == 0:
            return "but taking 0 sticks is not a move"
        if type(move) is int and move > self.position:
            return f"but the pile holds only {self.position}"
        return ""

    def buttons(self) -> list[Move]:
        # A pile keeps the same few as it shrinks, so that none jumps.
        few = self.usual and len(self.game.take) <= FEW_TAKES
        return list(self.game.take) if few else super().buttons()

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

    def large(self, first: int, before: int, hints: Hints | None) -> Scene:
        if (sticks := self.position) > self.most_sticks:
            raise too_many_sticks(self.most_sticks)
        room = max(first, before, sticks, 10)  # so that the pile keeps its shape as it shrinks
        per_row = min(room, 25 if room <= 75 else 50 if room <= 400 else 100)
        pitch = min(34, 620 / _across(per_row))
        height = min(120, pitch * (5 if room <= per_row else 3.2))
        rows = -(-room // per_row)
        scene = Scene(620, 62 + rows * height * 1.15, count(sticks, "stick"))
        scene.add(Text(310, 26, f"{count(sticks, 'stick')} left", 34, bold=True))
        left = (620 - pitch * (_across(per_row - 1) + 0.5)) / 2
        for index in range(max(sticks, before)):
            row, column = divmod(index, per_row)
            x, y = left + pitch * _across(column), 60 + row * height * 1.15
            draw_stick(scene, x, y, height, gone=index >= sticks)
        return scene


def draw_stick(scene: Scene, x: float, y: float, height: float, gone: bool = False) -> None:
    """A match standing at `x` with its head at `y`, or the outline of one that was just taken."""
    wide = max(height * 0.08, min(height * 0.11, 6))
    if gone:
        scene.add(Line(x, y + 3, x, y + height - 3, "soft", wide * 0.3, dashed=True))
    else:
        scene.add(Box(x - wide / 2, y + wide, wide, height - wide, "wood", corner=wide / 3))
        scene.add(Box(x - wide * 0.8, y, wide * 1.6, wide * 2.3, "tip", corner=wide * 0.8))


def too_many_sticks(most: int) -> TooBig:
    return TooBig(
        f"A board has room for {most:,} sticks: start with fewer, or ask nk.solve(game) who wins."
    )


def _across(index: int) -> float:
    """How many stick widths along a row a stick stands. Fives, as in a tally, give nothing away."""
    return index + index // 5 * 0.55 + 0.5
