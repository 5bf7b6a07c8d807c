"""Who took how many of the points from whom."""

from nimkit.core.support.prose import shorten
from nimkit.drawing.scene import Box, Scene, Text, text_width


def heat_map(names: list[str], shares: dict[tuple[str, str], float]) -> Scene:
    """A row for each entry, and a column for each opponent, lettered in the same order."""
    cell = max(30, min(100, 560 / len(names)))
    labels = [f"{shorten(name, 24)}  {_letters(row)}" for row, name in enumerate(names)]
    left = max(text_width(label, 16) for label in labels) + 10
    high = min(cell, 38)
    alt = f"Heat map of each entry's share of the points against each other. {names[0]} leads."
    scene = Scene(max(620, left + cell * len(names)), 26 + high * len(names), alt)
    for row, name in enumerate(names):
        y = 26 + high * row
        scene.add(Text(left - 8, y + high / 2, labels[row], 16, anchor="end"))
        scene.add(Text(left + cell * (row + 0.5), 13, _letters(row), 16))
        for column, other in enumerate(names):
            if (name, other) in shares:
                x, share = left + cell * column, shares[name, other]
                percent = round(100 * (share if share in (0, 1) else min(0.99, max(0.01, share))))
                fill, ink = _colours(percent)
                scene.add(Box(x + 1, y + 1, cell - 2, high - 2, fill, corner=4))
                scene.add(Text(x + cell / 2, y + high / 2, str(percent), min(16, cell * 0.42), ink))
    scene.add_caption("The percentage of points that each row takes from each column.")
    return scene


def _letters(index: int) -> str:
    """A to Z, then AA: letters, because entries that tie share a place."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _colours(percent: int) -> tuple[str, str]:
    word, lead = "win" if percent > 50 else "loss", abs(percent - 50)
    return (word, "paper") if lead >= 30 else (f"{word}-tint" if lead >= 5 else "draw-tint", "ink")
