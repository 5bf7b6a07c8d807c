"""A learning curve: the chances of a win, a draw and a loss as training goes on."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from nimkit.pictures.prose import percent
from nimkit.pictures.scene import Box, Line, Scene, Text, circle

LEFT, TOP, WIDE, HIGH = 64, 62, 660, 280
RESULTS = ("win", "draw", "loss")


def curve_scene(curve: Sequence[Any]) -> Scene:
    """Each point has `.games`, `.win`, `.draw` and `.loss`."""
    first, last = curve[0].games, curve[-1].games
    scene = Scene(LEFT + WIDE + 30, TOP + HIGH + 56)
    scene.add(Text(4, 12, "MENACE's exact chances", 17, bold=True, anchor="start"))
    scene.add(Text(LEFT + WIDE / 2, TOP + HIGH + 42, "Training games", 16))

    def across(games: int) -> float:
        return float(LEFT + WIDE * (games - first) / max(1, last - first))

    for quarter in range(5):
        y = TOP + HIGH * (1 - quarter / 4)
        scene.add(Line(LEFT, y, LEFT + WIDE, y, "faint"))
        scene.add(Text(LEFT - 12, y, f"{25 * quarter}%", 15, "soft", anchor="end"))
    for games in sorted({first + (last - first) * quarter // 4 for quarter in range(5)}):
        scene.add(Text(across(games), TOP + HIGH + 18, f"{games:,}", 15, "soft"))
    told: list[str] = []
    for result in RESULTS:
        chances = [getattr(point, result) for point in curve]
        if any(chances):
            path = [
                (across(point.games), TOP + HIGH * float(1 - chance))
                for point, chance in zip(curve, chances, strict=True)
            ]
            scene.add(
                *(
                    Line(*one, *other, result, 2.5, result == "draw")
                    for one, other in pairwise(path)
                )
            )
            key_x = LEFT + 6 + 220 * len(told)
            scene.add(*(_marker(result, x, y) for x, y in [*path, (key_x, 40)]))
            told.append(f"{result}: {percent(chances[0], 0)} to {percent(chances[-1], 0)}")
            scene.add(Text(key_x + 14, 40, told[-1], 16, result, anchor="start"))
    scene.alt = f"Learning curve from {first:,} to {last:,} games. {'; '.join(told)}."
    return scene


def _marker(result: str, x: float, y: float) -> Box:
    """A disc, a ring or a square, so that colour is not needed."""
    if result == "loss":
        return Box(x - 4.5, y - 4.5, 9, 9, result)
    return circle(x, y, 4.5, result if result == "win" else "paper", result, 2)
