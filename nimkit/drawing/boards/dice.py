"""The outcomes of rolls, as dice."""

from nimkit.core.game import Move
from nimkit.core.support.prose import listing, shorten
from nimkit.drawing.scene import Box, Scene, Text, circle, text_width

SIDE, GAP = 52, 12
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places on a 3×3 grid


def dice_picture(outcomes: list[Move]) -> Scene:
    """A face for each number from 1 to 6, or tuple of them. Any other outcome is written out."""
    scene = Scene(0, SIDE + 4, f"Rolled {listing(outcomes, 'and')}")
    for outcome in outcomes:
        faces = outcome if isinstance(outcome, tuple) and 0 < len(outcome) <= 3 else (outcome,)
        for face in faces:
            _add_die(scene, face)
        scene.width += GAP
    return scene


def _add_die(scene: Scene, face: Move) -> None:
    pips = PIPS.get(face, "") if type(face) is int else ""
    text = "" if pips else shorten(str(face), 12)
    left, wide = scene.width + 2, max(SIDE, text_width(text, 22, True) + 16)
    scene.add(Box(left, 2, wide, SIDE, "paper", "ink", 2, 10))
    scene.add(Text(left + wide / 2, 2 + SIDE / 2, text, 22, bold=True))
    for row, column in (divmod(int(place), 3) for place in pips):
        scene.add(circle(left + SIDE * (column + 1) / 4, 2 + SIDE * (row + 1) / 4, 4.6, "ink"))
    scene.width += wide + 4
