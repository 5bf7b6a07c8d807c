"""The part of a board that is played on: its picture, its cells and the buttons for other moves."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nimkit.core.dice import has_dice
from nimkit.core.errors import TooBig
from nimkit.core.solver.outcomes import Outcome
from nimkit.core.support.prose import count
from nimkit.core.validation import legal_moves
from nimkit.drawing.boards import Click, Look, Play
from nimkit.drawing.boards.base import BEST_GUESS, verdict
from nimkit.drawing.html import Content, Html, tag, themed_shapes, themed_svg
from nimkit.drawing.scene import Scene, Spot, Text
from nimkit.widgets.controls import Controls, picture, place, row

MOST_BUTTONS = 400
UNKNOWN_HINT = "A ? or “unknown” could not be proved quickly."
DICE_HINTS = "A hint is the move's expected value: its average score, under best play."
LETTERS = {("W", "win"), ("D", "draw"), ("L", "loss")}  # each with its colour
LETTER_HINTS = "W is a win, D a draw and L a loss."


class Surface:
    """One position, ready to draw. One with too many moves is refused."""

    def __init__(self, look: Look, play: Play) -> None:
        self._look, self._hints = look, play.hints or {}
        self._scene = look.large(play)
        self._buttons = look.buttons(self._scene)
        if len(self._buttons) > MOST_BUTTONS:
            raise TooBig(
                f"A board has room for {MOST_BUTTONS} moves: start from a smaller position."
            )

    def draw(self, controls: Controls, act: Callable[[Click], None] | None) -> Content:
        """Without `act` nothing can be clicked."""
        scene = self._scene
        spots = [self._spot(controls, spot, act) for spot in scene.spots]
        preview = tag("div", themed_svg(Scene(scene.width, scene.height)), class_="nk-preview")
        looks = "nk-falling" if self._look.falling else ""
        return [
            picture(scene, preview, spots, class_=looks),
            row(self._draw_buttons(controls, act), class_="nk-moves"),
        ]

    def key_to_hints(self) -> str:
        hints = self._hints.values()
        notes = [f"“{BEST_GUESS}” is only a guess: {each.guess}." for each in hints if each.guess]
        texts = [each for each in self._scene.shapes if isinstance(each, Text)]
        if hints and any((each.text, each.fill) in LETTERS for each in texts):
            notes.append(LETTER_HINTS)
        if any(each.value is None and not each.guess for each in hints):
            notes.append(UNKNOWN_HINT)
        if has_dice(self._look.game) and any(each.value is not None for each in hints):
            notes.append(DICE_HINTS)
        return " ".join(notes)

    def _spot(self, controls: Controls, spot: Spot, act: Callable[[Click], None] | None) -> Html:
        click: Click = spot.key
        action = act and partial(act, click)
        preview = themed_shapes(click.preview) if act and click.preview else None
        more: dict[str, Any] = {"data_preview": preview, "data_idle": bool(click.refusal)}
        if click.mouse_only:
            style, more = place(self._scene, spot), more | controls.on(click.name, action)
            return tag("div", class_="nk-spot", style=style, **more)
        more |= {
            "aria_description": self._hint_words(click.hint),
            "tabindex": None if click.tab_stop else -1,
        }
        return controls.spot(self._scene, spot, click.name, action, once=True, **more)

    def _draw_buttons(self, controls: Controls, act: Callable[[Click], None] | None) -> Content:
        legal, buttons = legal_moves(self._look.game, self._look.position), []
        for number, move in enumerate(self._buttons):
            click = Click(f"move {number}", (move,))
            action = partial(act, click) if act and move in legal else None
            name, hint = self._look.move_name(move), self._hint_words(self._hints.get(move))
            looks = f"nk-button nk-move nk-{hint.split()[0].rstrip('?') if hint else 'plain'}"
            spoken = {"aria_label": name, "aria_description": hint, "class_": looks}
            text = [name, tag("small", hint) if hint else None]
            buttons += [controls.button(text, action, click.name, once=True, **spoken)]
        return buttons

    def _hint_words(self, hint: Outcome | None) -> str | None:
        if hint is None:
            return None
        word, _, distance = verdict(hint, self._look.payoffs)
        how_soon = f" in {count(distance, 'move')}" if distance else ""
        return "unknown" if word == "?" else word + how_soon
