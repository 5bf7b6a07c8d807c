"""Whose value is it after a move? Every search asks here.

A value is always for the player about to move. What is good for you is just as bad for me, so my
value of a move is minus your value of the position that it leaves. So both players maximise, and
one function serves for MAX and MIN. This form is called negamax. If the game's `turn` says that I
move again, the value is already mine, and keeps its sign.
"""

from collections.abc import Iterable
from typing import Any

from nimkit.core.dice import Chances, chances_at, has_dice
from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game, Move, Position


class Turns:
    """Who moves in one game. It remembers the players that it has met, so as to notice a third."""

    def __init__(self, game: Game) -> None:
        turn: Any = getattr(game, "turn", None)
        self._game, self._turn, self._names = game, turn, list[object]()
        self.alternate, self.has_dice = game._alternates, has_dice(game)
        if self.has_dice and self.alternate:
            raise NimkitError(
                f"{type(game).__name__} has chances, so it must say whose turn it is: keep the "
                "player in the position, and add `def turn(self, position):` that returns them."
            )

    def sign(self, position: Position, after: Position) -> int:
        """Multiply the value of `after` by this, to get the move's worth to whoever made it."""
        if self.alternate:
            return -1
        mine, theirs = self._name(position), self._name(after)
        if mine is None:
            raise NimkitError(
                f"{type(self._game).__name__}.turn({brief(position)}) gave None, but the game is "
                "not over: return the player who is to move or to roll."
            )
        return 1 if mine == theirs else -1

    def signs(self, position: Position, onward: list[Position]) -> list[int]:
        """The `sign` of each of several moves."""
        if self.alternate:
            return [-1] * len(onward)
        return [self.sign(position, after) for after in onward]

    def player_after(self, position: Position, after: Position, player: int) -> int:
        """Who is to move, 1 or 2, once `player` has moved from `position` to `after`."""
        return player if self.sign(position, after) > 0 else 3 - player

    def chances(self, position: Position, moves: Iterable[Move]) -> Chances | None:
        """The probability of each move, or None if a player chooses."""
        return chances_at(self._game, position, moves) if self.has_dice else None

    def possible_outcomes(self, position: Position, moves: Iterable[Move]) -> Chances | None:
        """The same, without any outcome that has no chance, which could make a false loop."""
        chances = self.chances(position, moves)
        if chances and not all(chances.values()):
            return {move: chance for move, chance in chances.items() if chance}
        return chances

    def insist_on_alternation(
        self, position: Position, moves: dict[Move, Position], need: str
    ) -> None:
        """Refuse a roll or an extra turn. `need` says who minds, as in "Grundy values need"."""
        if self.alternate:
            return
        again = [move for move, after in moves.items() if self.sign(position, after) > 0]
        if self.chances(position, moves):
            seen = "dice choose the move"
        elif again:
            seen = f"the move {brief(again[0])} does not pass the turn"
        else:
            return
        raise NimkitError(
            f"{need} players who take turns, with no dice, but in {type(self._game).__name__} at "
            f"{brief(position)} {seen}: use nk.solve or nk.explore on that game instead."
        )

    def _name(self, position: Position) -> object:
        name = self._turn(position)
        if name is not None and name not in self._names:
            if len(self._names) == 2:
                one, other = map(brief, self._names)
                raise NimkitError(
                    f"{type(self._game).__name__}.turn gave {one}, {other} and then {brief(name)}, "
                    "but a game has two players and no third: always return one of two names"
                    f"{', and at a roll the player who rolls' if self.has_dice else ''}."
                )
            self._names.append(name)
        return name


def sign_after(game: Game, position: Position, after: Position) -> int:
    """`Turns.sign`, for a single move."""
    return Turns(game).sign(position, after)


def bounds_times(sign: int, low: float, high: float) -> tuple[float, float]:
    """Two bounds as they look across a move. For the opponent they change sign and change places.

    >>> bounds_times(-1, 2, 5)
    (-5, -2)
    """
    return (low, high) if sign > 0 else (-high, -low)
