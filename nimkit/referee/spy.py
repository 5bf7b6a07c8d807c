"""Games that note what a student's search asks them."""

import inspect
import sys
from copy import copy
from typing import Any

from nimkit.core.dice import Chances, chances_at, has_dice
from nimkit.core.errors import NimkitError, TooBig, brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.strategy import Function
from nimkit.core.turns import Turns
from nimkit.core.validation import final_score, legal_moves
from nimkit.referee.leaves import Path

MOST_NODES = 20_000


def spied_on(game: Game, hear: Function) -> Game:
    """A copy of `game` that calls `hear(name, position)` before each `moves` and `score`."""
    spy = copy(game)

    def moves(position: Position) -> Any:
        hear("moves", position)
        return game.moves(position)

    def score(position: Position) -> Any:
        hear("score", position)
        return game.score(position)

    vars(spy).update(moves=moves, score=score)
    return spy


class Unfolded(Game):
    """A game's tree from one position. Its own positions are paths, so none comes twice."""

    start: Path = ()

    def __init__(self, game: Game, root: Position) -> None:
        self.game, self.positions = game, {self.start: root}
        self._turns, self._players = Turns(game), {self.start: 1}

    def moves(self, path: Path) -> dict[Move, Path]:
        position, player = self.positions[path], self._players[path]
        moves = legal_moves(self.game, position)
        for move, after in moves.items():
            self.positions[*path, move] = after
            self._players[*path, move] = self._turns.player_after(position, after, player)
        return {move: (*path, move) for move in moves}

    def turn(self, path: Path) -> int:
        return self._players[path]

    def chances(self, path: Path) -> Chances | None:
        return chances_at(self.game, self.positions[path])

    @property
    def _has_dice(self) -> bool:
        return has_dice(self.game)

    def score(self, path: Path) -> float:
        return final_score(self.game, self.positions[path])


class MoveAsPosition(NimkitError):
    """A search has asked about a move as if it were a position."""


class Spy:
    """Hands a search `.game` and `.root`, and knows which node of `.tree` each question is about.

    Every position and move that it gives out is labelled with its path.
    """

    def __init__(self, game: Game, root: Position) -> None:
        self.tree, self.root = Unfolded(game, root), _labelled(root, ())
        self.game = copy(game)
        vars(self.game).update(moves=self._moves, score=self._score)
        self.asked: dict[Path, bool] = {}  # in order, and whether it has moves
        self.scored: dict[Path, None] = {}
        self.trouble: NimkitError | None = None  # kept, since the guard rewords what is raised

    def _moves(self, position: Position) -> dict[Move, Position]:
        path = self._path_of(position)
        moves = self.tree.moves(path)
        self.asked[path] = bool(moves)
        if len(self.asked) > MOST_NODES:
            raise self._refuse(TooBig("looks at too many nodes: start from a later position"))
        return {
            _labelled(move, after, is_move=True): _labelled(self.tree.positions[after], after)
            for move, after in moves.items()
        }

    def _score(self, position: Position) -> Any:
        path = self._path_of(position)
        if not self.tree.moves(path):
            self.scored[path] = None
        return self.tree.game.score(self.tree.positions[path])

    def _path_of(self, position: Position) -> Path:
        if isinstance(position, _Label) and position.is_move:
            raise self._refuse(MoveAsPosition(self._about_a_move(position)))
        if isinstance(position, _Label):
            return position.path
        paths = [path for path, each in self.tree.positions.items() if each == position]
        if len(paths) != 1:
            told = (
                f"made the position {brief(position)} itself, so its place in the tree is unknown"
            )
            raise self._refuse(NimkitError(f"{told}: take each position from game.moves"))
        return paths[0]

    def _about_a_move(self, move: "_Label") -> str:
        caller, parent = sys._getframe(3), self.tree.positions[move.path[:-1]]
        given = inspect.getargvalues(caller)
        names = [name for name in given.args if given.locals.get(name) is move]
        call = f"{caller.f_code.co_name} with {names[0]}=" if names else "the game with "
        return (
            f"went on to call {call}{move!r}, but that is a move, and not a position. "
            f"game.moves({brief(parent)}) is {brief(self.tree.game.moves(parent))}: its keys are "
            "the moves, and its .values() are the positions after them"
        )

    def _refuse(self, trouble: NimkitError) -> NimkitError:
        self.trouble = self.trouble or trouble
        return trouble


class _Label:
    """Behaves as `real` does. Positions on two paths differ, so no memory stands in for a node."""

    real: Any
    path: Path
    is_move: bool

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Label):
            return bool(self.real == other)
        return bool(self.real == other.real and (self.is_move or self.path == other.path))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.real)

    def __repr__(self) -> str:
        return repr(self.real)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)

    def __deepcopy__(self, memo: object = None) -> "_Label":
        return self

    __copy__ = __deepcopy__


LABELLED = {kind: type(kind.__name__, (_Label, kind), {}) for kind in (int, str, tuple, frozenset)}


def _labelled(real: Any, path: Path, is_move: bool = False) -> Any:
    kinds = [labelled for kind, labelled in LABELLED.items() if isinstance(real, kind)]
    label = kinds[0](real) if kinds else _Label()
    vars(label).update(real=real, path=path, is_move=is_move)
    return label
