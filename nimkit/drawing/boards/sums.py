"""The parts of a sum, each in its own look, side by side."""

import re
from contextlib import suppress
from functools import cached_property
from math import ceil, sqrt

from nimkit.core.errors import TooBig
from nimkit.core.game import Game, Move, Position
from nimkit.core.solver.solution import solver_for
from nimkit.core.solver.sums import SumSolver
from nimkit.core.sums import Sum
from nimkit.core.support.limits import QUICK_LIMIT
from nimkit.core.support.prose import shorten
from nimkit.core.validation import legal_moves
from nimkit.drawing.boards.base import Click, Look, Play
from nimkit.drawing.boards.choice import built_in_look, look, play_so_far, rules_words
from nimkit.drawing.boards.grid_reading import Route
from nimkit.drawing.scene import Box, Scene, Spot, Text, wrap

MOST_PARTS = 12
WIDTH, HEIGHT, GAP = 720, 420, 12  # of the whole board
PART = -1  # picks begin with the cell (PART, number), which says whose they are


class SumLook(Look):
    """Parts are numbered from 0, as in a move."""

    game_class = Sum
    counted, axes = True, ("Game 0", "Game 1")

    @cached_property
    def parts(self) -> list[Look]:
        return list(map(look, self.game.parts, self.position))

    def words(self) -> str:
        return shorten(" + ".join(part.words() for part in self.parts), 80)

    def fault(self) -> str:
        return next(filter(None, (part.fault() for part in self.parts)), "")

    def usual_phrase(self, move: Move) -> tuple[str, str]:
        verb, what = self.parts[move[0]].phrase(move[1])
        return verb, f"{what} in game {move[0]}"

    def move_name(self, move: Move) -> str:
        return f"Game {move[0]}: {self.parts[move[0]].move_name(move[1])}"

    def move_label(self, move: Move, tight: bool = False) -> str:
        return f"{move[0]}: {self.parts[move[0]].move_label(move[1], tight)}"

    def prompt(self, picked: Route) -> str:
        if picked:
            return self.parts[picked[0][1]].prompt(picked[1:])
        return next(filter(None, (part.prompt(()) for part in self.parts)), "")

    def small(self, before: Position = None) -> Scene:
        if len(self.parts) > 4:
            return super().small()
        pictures = [*map(lambda part, old: part.small(old), self.parts, before or self.position)]
        scene = Scene(0, max(picture.height for picture in pictures), self.words())
        for picture in pictures:
            scene.place(picture, scene.width, (scene.height - picture.height) / 2)
            scene.width += picture.width + 2
        return scene

    def large(self, play: Play) -> Scene:
        if len(self.parts) > MOST_PARTS:
            raise TooBig(f"A board has room for {MOST_PARTS} games: ask nk.solve(game) who wins.")
        across = len(self.parts) if len(self.parts) < 4 else ceil(sqrt(len(self.parts)))
        wide, down = WIDTH / across - GAP, ceil(len(self.parts) / across)
        size = 23 if across < 3 else 15
        rules = [
            wrap(_how_to_move(game), wide - 16, size) if down == 1 else []
            for game in self.game.parts
        ]
        room = wide - 16, HEIGHT / down
        pictures = [
            self._picture(number, play._replace(abreast=across), room)
            for number in range(len(self.parts))
        ]
        scales = [_scale(box, room) for _, box in pictures]
        tallest = max(box.height * scale for (_, box), scale in zip(pictures, scales, strict=True))
        high = 52 + tallest + 1.3 * size * max(map(len, rules))
        alt = "; ".join(f"Game {number}: {its.alt}" for number, (its, _) in enumerate(pictures))
        scene = Scene(WIDTH - GAP, (high + GAP) * down - GAP, alt)
        for number, ((picture, box), scale) in enumerate(zip(pictures, scales, strict=True)):
            x, y = (wide + GAP) * (number % across), (high + GAP) * (number // across)
            scene.add(Box(x + 1, y + 1, wide - 2, high - 2, None, "faint", 1.5, 12))
            scene.add(Text(x + wide / 2, y + 20, self._title(number, play), size + 4, "soft", True))
            for row, line in enumerate(rules[number]):
                scene.add(
                    Text(x + wide / 2, y + 56 + tallest + 1.3 * size * row, line, size, "soft")
                )
            corner = x + wide / 2 - (box.x + box.width / 2) * scale, y + 40 - box.y * scale
            scene.place(picture, *corner, scale)
            for spot in picture.spots:
                if not (spot.key.mouse_only and spot.key.refusal):  # it would reach over the others
                    scene.add(_moved(spot, number, *corner, scale))
        return scene

    def buttons(self, picture: Scene) -> list[Move]:
        return [
            (number, move)
            for number, part in enumerate(self.parts)
            for move in part.buttons(part.large(Play(part.position, part.position)))
            if move in legal_moves(part.game, part.position)
        ]

    def _picture(self, number: int, play: Play, room: tuple[float, float]) -> tuple[Scene, Box]:
        """A part's own picture, and the room that it takes. That stays as play goes on."""
        part, first = self.parts[number], play.first[number]
        hints = play.hints and {m: hint for (at, m), hint in play.hints.items() if at == number}
        picked = play.picked[1:] if play.picked[:1] == ((PART, number),) else ()
        so_far = play_so_far(part.game, (first, play.before[number], part.position), hints)
        opening = look(part.game, first).large(Play(first, first, abreast=play.abreast))
        scale = _scale(opening.bounds(), room)
        picture = part.large(so_far._replace(picked=picked, scale=scale, abreast=play.abreast))
        return picture, Scene(0, 0, shapes=picture.shapes + opening.shapes).bounds()

    def _title(self, number: int, play: Play) -> str:
        if play.hints is not None and isinstance(solver := solver_for(self.game), SumSolver):
            with suppress(TooBig), solver.working(QUICK_LIMIT):
                return f"Game {number} is *{solver.parts[number].of(self.position[number])}"
        return f"Game {number}"


def _scale(box: Box, room: tuple[float, float]) -> float:
    return min(1.3, room[0] / box.width, room[1] / box.height)


def _how_to_move(game: Game) -> str:
    """A part's rules without the sentence on who wins it, which is false in a sum."""
    sentences = re.split(r"(?<=\.)\s", rules_words(game))
    return " ".join(each for each in sentences if not re.search(r"\b(wins?|loses?)\b", each))


def _moved(spot: Spot, number: int, x: float, y: float, scale: float) -> Spot:
    """A part's spot, as it lies on the whole board and plays in the whole game."""
    click: Click = spot.key
    preview = Scene(0, 0)
    preview.place(Scene(0, 0, shapes=[*click.preview]), x, y, scale)
    click = click._replace(
        name=f"game {number} {click.name}",
        plays=tuple((number, move) for move in click.plays),
        picks=click.picks and ((PART, number), *click.picks),
        preview=tuple(preview.shapes),
    )
    place = x + spot.x * scale, y + spot.y * scale, spot.width * scale, spot.height * scale
    return Spot(*place, click, f"{spot.label}, in game {number}")


@built_in_look.register
def _(game: Sum, position: Position) -> Look | None:
    return SumLook(game, position)
