"""One game being played: where it began, and the moves so far."""

from collections.abc import Iterable
from math import inf
from typing import Any

from nimkit.core.dice import Chances, chances_at
from nimkit.core.errors import NimkitError, brief, whole_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.turns import Turns
from nimkit.core.validation import final_score, legal_moves, read_move, read_position


class Match:
    """A game in progress. It never changes: `after` gives a new one.

    `moves` begin at `position` (by default the game's start), and player 1 moves first there.
    The outcome of a roll is a move too.

    >>> from nimkit import Sticks
    >>> match = Match(Sticks(5), moves=[1, 3])
    >>> match.position, match.turn, match.over
    (1, 1, False)
    >>> match.after(1).winner
    1
    """

    game: Game
    start: Position
    position: Position
    turn: int  # the player to move, 1 or 2
    out_of_moves: bool  # drawn, since it was going round in a loop after `game.draw_after` moves
    # Each match points to the one before, so a move costs the same however long the game.
    _before: "tuple[Match, Move] | None"
    _length: int
    _longest: int
    _turns: Turns

    def __init__(self, game: Game, position: Any = None, moves: Iterable[Move] = ()) -> None:
        start = read_position(game, position)
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise NimkitError(f"moves must be a list, such as moves=[{brief(moves)}].")
        longest = whole_number(game.draw_after, "draw_after", least=1)
        match = self._with(game=game, start=start, position=start, turn=1, out_of_moves=False)
        match = match._with(_before=None, _length=0, _longest=longest, _turns=Turns(game))
        for move in moves:
            match = match.after(move)
        vars(self).update(vars(match))  # copy its attributes, since __setattr__ refuses

    def after(self, move: Move) -> "Match":
        """The match after one more move."""
        if self.out_of_moves:
            raise NimkitError(f"The game was drawn after {self._length:,} moves: start anew.")
        move, position = read_move(self.game, self.position, move)
        turn = self._turns.player_after(self.position, position, self.turn)
        length = self._length + 1
        match = self._with(position=position, turn=turn, _before=(self, move), _length=length)
        if length % self._longest == 0 and not match.over:
            recent = [earlier.position for earlier, _ in match._past(self._longest)]
            return match._with(out_of_moves=len({position, *recent}) <= len(recent))
        return match

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far."""
        return tuple(move for _, move in self._past())

    @property
    def positions(self) -> tuple[Position, ...]:
        """Every position so far, from the start to the present one."""
        return (*(match.position for match, _ in self._past()), self.position)

    @property
    def movers(self) -> tuple[int, ...]:
        """The player, 1 or 2, who made each move or roll."""
        return tuple(match.turn for match, _ in self._past())

    @property
    def chances(self) -> Chances | None:
        """The probability of each outcome, if the next move is a roll."""
        may_roll = self._turns.has_dice and not self.out_of_moves
        return chances_at(self.game, self.position) if may_roll else None

    @property
    def over(self) -> bool:
        """Has the game ended?"""
        return self.out_of_moves or not legal_moves(self.game, self.position)

    @property
    def winner(self) -> int | None:
        """1 or 2, or None for a draw or an unfinished game."""
        score = final_score(self.game, self.position) if self.over and not self.out_of_moves else 0
        return self.turn if score > 0 else 3 - self.turn if score < 0 else None

    def _past(self, most: float = inf) -> "list[tuple[Match, Move]]":
        past: list[tuple[Match, Move]] = []
        step = self._before
        while step and len(past) < most:
            past.append(step)
            step = step[0]._before
        return past[::-1]

    def _with(self, **changes: Any) -> "Match":
        match = object.__new__(Match)
        vars(match).update(vars(self), **changes)
        return match

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A Match never changes: use match.after(move) to get the next one.")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Match)
            and (type(self.game), repr(self.game)) == (type(other.game), repr(other.game))
            and (self.start, self.moves) == (other.start, other.moves)
        )

    def __hash__(self) -> int:
        return hash((self.start, self.moves))

    def __reduce__(self) -> tuple[Any, ...]:
        return Match, (self.game, self.start, self.moves)

    def __repr__(self) -> str:
        position = "" if self.start == self.game.start else f", {self.start!r}"
        return f"Match({self.game!r}{position}, moves={list(self.moves)})"
