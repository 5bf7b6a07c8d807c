"""What is in MENACE's matchboxes."""

from math import sqrt

from nimkit.core.game import Game, Move, Position
from nimkit.core.support.prose import count, percent
from nimkit.drawing.boards import look, position_words
from nimkit.drawing.scene import Box, Scene, Text, circle, text_width

BEAD_COLOURS = ("x", "o", "win", "focus", "tip", "wood")
BEADS_ACROSS = 30


def one_box(game: Game, position: Position, beads: dict[Move, int]) -> Scene:
    """The position on the lid, and a row of beads for each move."""
    lid, total = look(game, position).small(), sum(beads.values())
    labels = {move: look(game, position).move_label(move) for move in beads}
    left = lid.width * 2 + 36 + max(text_width(label, 16, True) for label in labels.values())
    worth = -(-max(beads.values()) // BEADS_ACROSS)  # how many beads one dot stands for
    scene = Scene(left + 150 + 15 * BEADS_ACROSS, max(lid.height * 2, 32 * len(beads)) + 24)
    scene.add(Box(1, 1, scene.width - 2, scene.height - 2, "band", "faint", 1, 10))
    scene.place(lid, 12, scene.height / 2 - lid.height, 2)
    for row, (move, number) in enumerate(beads.items()):
        y = scene.height / 2 + 32 * (row - (len(beads) - 1) / 2)
        scene.add(Text(left - 10, y, labels[move], 16, bold=True, anchor="end"))
        dots, colour = -(-number // worth), BEAD_COLOURS[row % len(BEAD_COLOURS)]
        scene.add(*(circle(left + 7 + 15 * dot, y, 6.5, colour) for dot in range(dots)))
        share = f"{number:,} ({percent(number / total, 0)})"
        scene.add(Text(left + 15 * dots + 6, y, share, 16, anchor="start"))
    listed = ", ".join(f"{number} for {labels[move]}" for move, number in beads.items())
    scene.alt = f"Beads in the box for {position_words(game, position)}: {listed}."
    scale = f" Each dot stands for up to {worth:,} beads." if worth > 1 else ""
    scene.add_caption(f"This box holds {count(total, 'bead')}. MENACE draws one to move.{scale}")
    return scene


def all_boxes(game: Game, boxes: dict[int, dict[Move, int]]) -> Scene:
    """For a game on numbers: a column for each box, and a row for each move."""
    largest_first = sorted(boxes)[::-1]
    labels = {move: look(game, n).move_label(move) for n in largest_first for move in boxes[n]}
    left = max(50, *(text_width(label, 18, True) for label in labels.values())) + 12
    cell = max(48, min(72, (1000 - left) / len(boxes), 360 / len(labels)))
    scene = Scene(max(460, left + cell * len(boxes)), 32 + cell * len(labels))
    heading = "pile" if look(game, max(boxes)).most_sticks else "box"
    scene.add(Text(left - 10, 14, heading, 18, "soft", anchor="end"))
    for row, label in enumerate(labels.values()):
        scene.add(Text(left - 10, 32 + cell * (row + 0.5), label, 18, bold=True, anchor="end"))
    favourites = []
    for column, (number, beads) in enumerate(sorted(boxes.items())):
        x = left + cell * (column + 0.5)
        scene.add(Box(x - cell / 2 + 1, 30, cell - 2, cell * len(labels) + 2, "band", corner=6))
        scene.add(Text(x, 14, str(number), 20, bold=True))
        for row, move in enumerate(labels):
            y, held = 32 + cell * (row + 0.5), beads.get(move, 0)
            if held:
                share = held / sum(beads.values())
                rim = "win" if share > 1 / 4 else None
                scene.add(circle(x, y, (cell / 2 - 2) * sqrt(share), "win-tint", rim, 1.2))
            if move in beads:
                written = str(held) if held < 1000 else f"{held // 1000}k"
                scene.add(Text(x, y, written, cell * 0.36, "ink" if held else "soft", bool(held)))
        most = [labels[move] for move in beads if beads[move] == max(beads.values())]
        favourites.append(f"{number}: {' or '.join(most)}")
    scene.alt = f"The move with most beads in each box. {'; '.join(favourites)}."
    scene.add_caption(
        "Each column is one box. A number counts beads; a circle's area is their share of the box.",
        size=17,
    )
    return scene
