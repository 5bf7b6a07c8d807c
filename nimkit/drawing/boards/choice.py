"""Choose the look for a position of any game."""

from functools import singledispatch

from nimkit.core.game import Game, Position
from nimkit.core.inheritance import PICTURES, ask_optional, same_rules
from nimkit.drawing.boards.base import Hints, Look, Play
from nimkit.drawing.boards.grid import GridLook


@singledispatch
def built_in_look(game: Game, position: Position) -> Look | None:
    """Each built-in game's file in this folder registers its own."""
    return None


def look(game: Game, position: Position) -> Look:
    """The game's own look for this position, or else its grid, or else its text."""
    if own := ask_optional(game, "position_look", position):
        return own  # type: ignore[no-any-return]
    ours = built_in_look(game, position)
    return (
        ours if ours and same_rules(game, ours.game_class, *PICTURES) else GridLook(game, position)
    )


def play_so_far(game: Game, positions: tuple[Position, ...], hints: Hints | None = None) -> Play:
    """What a picture of the last of a match's `positions` needs to know."""
    now, first, before = positions[-1], positions[0], positions[-2:][0]
    if len({type(look(game, each)) for each in (now, first, before)}) > 1:
        first = before = now  # a subclass may have several kinds of position
    return Play(first, before, hints)


def rules_words(game: Game) -> str:
    """The rules in a sentence or two, if the game has put them into words."""
    return str(ask_optional(game, "rules_in_words") or "")
