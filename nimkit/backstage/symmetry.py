"""Treat equivalent positions as one, by the game's `canonical_position`."""

from nimkit.backstage.answers import AnyGame, Move, Position, canonical, final_score, legal_moves
from nimkit.backstage.work import spend
from nimkit.support.errors import NimkitError, brief

CHECKED_AT_FIRST, THEN_EVERY = 200, 16
STEPS_PER_CANONICAL = 5


def distinct_moves(game: AnyGame, moves: dict[Move, Position], symmetry: bool) -> dict[Move, int]:
    """The first move of each kind, with the number of equivalent moves that it stands for."""
    kinds: dict[object, list[Move]] = {}
    for move, after in moves.items():
        kinds.setdefault(canonical(game, after) if symmetry else move, []).append(move)
    return {same[0]: len(same) for same in kinds.values()}


class Twins:
    """A canonical position need not be playable, so the first one met stands for its kind."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._merges = game, 0
        self.first: dict[Position, Position] = {}

    def of(self, position: Position) -> Position:
        """The position to search in place of this one. A sample of the pairs is checked."""
        spend(STEPS_PER_CANONICAL)
        twin = self.first.setdefault(canonical(self._game, position), position)
        if twin != position:
            self._merges += 1
            checked = self._merges <= CHECKED_AT_FIRST or self._merges % THEN_EVERY == 0
            if checked and self._prospects(twin) != self._prospects(position):
                raise NimkitError(f"{brief(twin)} and {brief(position)} are not equivalent.")
        return twin

    def _prospects(self, position: Position) -> object:
        game = self._game
        kinds = {canonical(game, after) for after in legal_moves(game, position).values()}
        return kinds or final_score(game, position)
