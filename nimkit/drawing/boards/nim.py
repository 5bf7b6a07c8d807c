"""The heaps of Nim, in pictures and in words."""

from nimkit.core.game import Move, Position
from nimkit.core.support.prose import listing
from nimkit.drawing.boards.base import Click, Look, Play, result_word
from nimkit.drawing.boards.choice import built_in_look
from nimkit.drawing.boards.sticks import draw_stick, too_many_sticks, veils
from nimkit.drawing.scene import Box, Line, Scene, Spot, Text, text_width
from nimkit.games.nim import Nim
from nimkit.games.nim_solver import Heaps, are_heaps, heap_sum

MOST_STICKS = 150
STICK, ROW = 54, 82  # heights


class HeapsLook(Look):
    """Several heaps. Only under the `usual` rules has a click on a stick a certain meaning."""

    game_class = Nim
    counted, axes = True, ("Heap 0", "Heap 1")

    def usual_phrase(self, move: Move) -> tuple[str, str]:
        if type(move) is tuple and [*map(type, move)] == [int, int]:
            heap, taken = move
            after = tuple(n - taken if at == heap else n for at, n in enumerate(self.position))
            if self.usual or self.game.moves(self.position).get(move) == after:
                return "take", f"{taken} from heap {heap}"
        return super().usual_phrase(move)

    def contract(self, kind: str = "") -> str:
        return super().contract(
            "a tuple of heap sizes, which cannot be changed (list(...) makes a copy that can)"
        )

    def small(self, before: Position = None) -> Scene:
        """A row of sticks for each heap, or only its size if it is big."""
        heaps = self.position
        if len(heaps) > 8:
            return super().small()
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

    def large(self, play: Play) -> Scene:
        """A stick is a spot that takes it and all to its right. With hints, the binary is shown."""
        if max(sum(self.position), len(self.position)) > MOST_STICKS:
            raise too_many_sticks(MOST_STICKS)
        heaps = self.position
        first, before = (each if len(each) == len(heaps) else heaps for each in play[:2])
        longest, bits = max(*first, *before, *heaps, 5), max(heaps).bit_length() or 1
        narrow = play.abreast > 1 and play.abreast * longest >= 15  # it would be shrunk too far
        binary = self.usual and play.hints is not None and not narrow
        hints = play.hints if self.usual and play.hints else {}
        per_row = 5 if narrow and longest <= 15 else min(longest, 15)
        pitch = 48 if per_row < 10 else 36
        right, total = 112 + pitch * per_row, heap_sum(heaps)
        scene = Scene(right + 40 + 30 * bits, 28) if binary else Scene(right, 4)
        scene.alt = _heaps_alt(heaps)
        for heap, size in enumerate(heaps):
            was, y = max(size, before[heap]), scene.height
            rows = max(1, -(-max(was, first[heap]) // per_row))
            scene.add(Box(0, y, scene.width, rows * ROW - 6, "band", corner=10))
            scene.add(Text(52, y + 22, f"Heap {heap}", 22 if narrow else 16, "soft"))
            scene.add(Text(52, y + 51, str(size), 28, bold=True))
            places = [(106 + n % per_row * pitch, y + n // per_row * ROW) for n in range(was)]
            boxes = [Box(x, top + 2, pitch, ROW - 10, "veil") for x, top in places[:size]]
            for index, place in enumerate(places):
                move = heap, size - index
                going = veils(boxes[index:])
                click = Click(f"move {move}", (move,), hint=hints.get(move), preview=going)
                spot = Spot(*place, pitch, ROW - 6, click, f"Take {move[1]} from heap {heap}")
                _add_stick(scene, spot, index >= size, bool(hints), play.abreast > 1)
                if index < size and self.usual:
                    scene.add(spot)
            if binary:
                _add_bits(scene, right + 40, y + 38, size, bits, total)
            scene.height += rows * ROW
        if binary:
            for bit in range(bits):
                worth = str(2 ** (bits - 1 - bit))
                scene.add(Text(right + 40 + 30 * bit, 14, worth, 16, "soft"))
            y, scene.height = scene.height + 16, scene.height + 36
            scene.add(Text(right + 14, y, f"Nim-sum {total}", 20, bold=True, anchor="end"))
            _add_bits(scene, right + 40, y, total, bits, total)
            columns = ", ".join(f"{size:0{bits}b}" for size in heaps)
            scene.alt += f". In binary {columns}, so the nim-sum is {total}"
        return scene


def _add_stick(scene: Scene, spot: Spot, gone: bool, hinted: bool, in_a_sum: bool) -> None:
    x, y, hint = spot.x + spot.width / 2, spot.y, spot.key.hint
    word, colour = "?", "soft"
    if hint and hint.value is not None:
        word = colour = result_word(hint.value)
        scene.add(Box(spot.x + 1, y + 2, spot.width - 2, ROW - 10, f"{word}-tint", corner=6))
    top, height = (y + 5, STICK - 20) if hinted else (y + 11, STICK)
    draw_stick(scene, x, top, height, gone)
    size = spot.width / 3
    if hint and in_a_sum:  # the picture will be shrunk
        scene.add(Text(x, y + STICK + 4, word[0].upper(), 28, colour, True))
    elif hint:
        scene.add(Text(x, y + STICK - 6, word, size, colour, True))
        scene.add(
            Text(x, y + STICK + 11, f"in {hint.distance}" if hint.distance else "", size, colour)
        )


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


@built_in_look.register
def _(game: Nim, position: Position) -> Look | None:
    return HeapsLook(game, position) if are_heaps(position) else None  # a subclass may have others
