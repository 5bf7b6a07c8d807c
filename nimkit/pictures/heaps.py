"""Matchsticks: one pile, or the heaps of Nim."""

from nimkit.pictures.prose import count, listing
from nimkit.pictures.scene import Box, Line, Scene, Spot, Text, text_width
from nimkit.pictures.words import result_word
from nimkit.solvers.nim import heap_sum
from nimkit.solvers.outcomes import Outcome

Heaps = tuple[int, ...]


def _stick(scene: Scene, x: float, y: float, height: float, gone: bool = False) -> None:
    """A match standing at `x` with its head at `y`, or the outline of one that was just taken."""
    wide = max(height * 0.08, min(height * 0.11, 6))
    if gone:
        scene.add(Line(x, y + 3, x, y + height - 3, "soft", wide * 0.3, dashed=True))
    else:
        scene.add(Box(x - wide / 2, y + wide, wide, height - wide, "wood", corner=wide / 3))
        scene.add(Box(x - wide * 0.8, y, wide * 1.6, wide * 2.3, "tip", corner=wide * 0.8))


def _across(index: int) -> float:
    """How many stick widths along a row a stick stands. Fives, as in a tally, give nothing away."""
    return index + index // 5 * 0.55 + 0.5


def large_pile(sticks: int, before: int, room: int) -> Scene:
    """A pile to play with, laid out for `room` sticks so that it keeps its shape as it shrinks."""
    room = max(room, before, sticks, 10)
    per_row = min(room, 25 if room <= 75 else 50 if room <= 400 else 100)
    pitch = min(34, 620 / _across(per_row))
    height = min(120, pitch * (5 if room <= per_row else 3.2))
    rows = -(-room // per_row)
    scene = Scene(620, 62 + rows * height * 1.15, count(sticks, "stick"))
    scene.add(Text(310, 26, f"{count(sticks, 'stick')} left", 34, bold=True))
    left = (620 - pitch * (_across(per_row - 1) + 0.5)) / 2
    for index in range(max(sticks, before)):
        row, column = divmod(index, per_row)
        _stick(
            scene, left + pitch * _across(column), 60 + row * height * 1.15, height, index >= sticks
        )
    return scene


def small_pile(sticks: int) -> Scene:
    """A pile for a tree or a strip: its number, over the sticks themselves while they fit."""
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
        scene.add(Line(x, y + 1, x, y + height - 3, "wood", 2), Line(x, y, x, y + 0.6, "tip", 2.4))
    return scene


def small_heaps(heaps: Heaps) -> Scene:
    """Nim heaps for a tree or a strip: a row of sticks for each, or only its size if it is big."""
    longest = max(heaps) if max(heaps) <= 12 else 0
    label = text_width(str(max(heaps)), 13, True)
    scene = Scene(max(34, label + 16 + 5 * longest), 8 + 15 * len(heaps), _heaps_alt(heaps))
    scene.add(Box(1, 1, scene.width - 2, scene.height - 2, "paper", "soft", 1, 6))
    for row, size in enumerate(heaps):
        y = 11.5 + 15 * row
        scene.add(Text(6 + label, y, str(size), 13, bold=True, anchor="end"))
        for x in range(size if longest else 0):
            at = label + 12 + 5 * x
            scene.add(
                Line(at, y - 3, at, y + 5, "wood", 2), Line(at, y - 4, at, y - 3.4, "tip", 2.6)
            )
    return scene


def large_heaps(
    heaps: Heaps, before: Heaps, room: Heaps, hints: dict[tuple[int, int], Outcome] | None
) -> Scene:
    """Heaps to play with. A stick is a spot that takes it and all the sticks to its right."""
    binary, hints = hints is not None, hints or {}
    longest = max(*room, *before, *heaps, 5)
    per_row = min(longest, 15)
    pitch, height, bits = 46 if per_row < 10 else 36, 54, max(heaps).bit_length() or 1
    right = 112 + pitch * per_row
    top, total = 28 if binary else 4, heap_sum(heaps)
    scene = Scene(right + (40 + 30 * bits) * binary, top, _heaps_alt(heaps))
    for heap, size in enumerate(heaps):
        was = max(size, before[heap] if len(before) == len(heaps) else 0)
        rows = max(1, -(-max(was, room[heap] if len(room) == len(heaps) else 0) // per_row))
        y, tall = scene.height, height + 28
        scene.add(Box(0, y, scene.width, rows * tall - 6, "band", corner=10))
        scene.add(
            Text(52, y + 22, f"Heap {heap}", 16, "soft"), Text(52, y + 51, str(size), 28, bold=True)
        )
        for index in range(was):
            x, at = 106 + index % per_row * pitch, y + index // per_row * tall
            move = (heap, size - index)
            hint = hints.get(move)
            if hint and hint.value is not None:
                scene.add(
                    Box(
                        x + 1,
                        at + 2,
                        pitch - 2,
                        tall - 10,
                        f"{result_word(hint.value)}-tint",
                        corner=6,
                    )
                )
            _stick(
                scene,
                x + pitch / 2,
                at + (5 if hints else 11),
                height - 8 * bool(hints),
                index >= size,
            )
            if hint:
                _add_hint(scene, x + pitch / 2, at + height + 4, hint)
            if index < size:
                scene.add(Spot(x, at, pitch, tall - 6, move, f"Take {move[1]} from heap {heap}"))
        if binary:
            _add_bits(scene, right + 40, y + 38, size, bits, total)
        scene.height += rows * tall
    if binary:
        for place in range(bits):
            scene.add(Text(right + 40 + 30 * place, 14, str(2 ** (bits - 1 - place)), 14, "soft"))
        scene.add(
            Text(right + 14, scene.height + 16, f"Nim-sum {total}", 20, bold=True, anchor="end")
        )
        _add_bits(scene, right + 40, scene.height + 16, total, bits, total)
        scene.height += 36
        columns = ", ".join(f"{size:0{bits}b}" for size in heaps)
        scene.alt += f". In binary {columns}, so the nim-sum is {total}"
    return scene


def _add_hint(scene: Scene, x: float, y: float, hint: Outcome) -> None:
    word, colour = (
        ("?", "soft") if hint.value is None else (result_word(hint.value), result_word(hint.value))
    )
    scene.add(Text(x, y, word, 12, colour, True))
    if hint.distance:
        scene.add(Text(x, y + 11, f"in {hint.distance}", 11, colour))


def _add_bits(scene: Scene, x: float, y: float, number: int, bits: int, odd: int) -> None:
    """`number` in binary, with the columns that hold an odd number of ones picked out."""
    for place, (digit, is_odd) in enumerate(
        zip(f"{number:0{bits}b}", f"{odd:0{bits}b}", strict=True)
    ):
        if is_odd == "1":
            scene.add(Box(x + 30 * place - 13, y - 16, 26, 32, "fresh", "soft", corner=5))
        scene.add(
            Text(x + 30 * place, y, digit, 22, "ink" if digit == "1" else "soft", digit == "1")
        )


def _heaps_alt(heaps: Heaps) -> str:
    return f"Heaps of {listing(heaps, 'and', most=20)}"
