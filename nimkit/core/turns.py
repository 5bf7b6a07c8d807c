"""Whose value is it after a move? Every search asks here.

A value is always for the player about to move. What is good for you is just as bad for me, so my
value of a move is minus your value of the position that it leaves. So both players maximise, and
one function serves for MAX and MIN. This form is called negamax.
"""

from nimkit.core.game import Game, Position


def always_alternates(game: Game) -> bool:
    """Does every move pass the turn? Then a search that is in a hurry need not ask of each."""
    return True


def sign_after(game: Game, position: Position, after: Position) -> int:
    """Multiply the value of `after` by this, to get what the move is worth to whoever made it.

    Players always take turns, so it is -1.
    """
    return -1


def bounds_times(sign: int, low: float, high: float) -> tuple[float, float]:
    """Two bounds as they look across a move. For the opponent they change sign and change places.

    >>> bounds_times(-1, 2, 5)
    (-5, -2)
    """
    return (low, high) if sign > 0 else (-high, -low)


def player_after(game: Game, position: Position, after: Position, player: int) -> int:
    """Who is to move, 1 or 2, once `player` has moved from `position` to `after`."""
    return player if sign_after(game, position, after) > 0 else 3 - player
