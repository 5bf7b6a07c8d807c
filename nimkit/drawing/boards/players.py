"""What a game's `turn` calls its players."""

from contextlib import suppress
from itertools import islice
from typing import Any

from nimkit.core.game import Position
from nimkit.core.support.tool_cache import cached
from nimkit.core.validation import legal_moves, read_position

MOST_POSITIONS = 200  # to look at, for the second player's name


def player_names(game: Any, position: Position) -> tuple[str, ...]:
    """The player to move and the other, or nothing unless `turn` gives text.

    >>> from nimkit import Sticks, TicTacToe
    >>> player_names(TicTacToe(), "X........"), player_names(Sticks(), 21)
    (('O', 'X'), ())
    """
    if not callable(getattr(game, "turn", None)):
        return ()
    with suppress(Exception):  # a fault is for the tool that meets it to explain
        names = cached((player_names, id(game)), lambda: _both(game))
        if (mover := game.turn(position)) in names:
            return names if mover == names[0] else names[::-1]
    return ()


def _both(game: Any) -> tuple[str, ...]:
    reached = [read_position(game)]
    first = game.turn(reached[0])
    for position in islice(reached, MOST_POSITIONS):
        for after in legal_moves(game, position).values():
            if (other := game.turn(after)) not in (first, None):
                return (first, other) if isinstance(first, str) and isinstance(other, str) else ()
            reached += [] if after in reached else [after]
    return ()
