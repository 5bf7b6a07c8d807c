"""MENACE, Donald Michie's machine of matchboxes and beads, which learns a game by playing it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from nimkit.core.dice import roll
from nimkit.core.errors import NimkitError, brief, read_seed, whole_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.solver.backwards import survey
from nimkit.core.strategy import Strategy, Weights, pick
from nimkit.core.support.assistance import note_help
from nimkit.core.support.progress import Progress
from nimkit.core.support.prose import count
from nimkit.core.support.tool_cache import caching
from nimkit.core.symmetry import canonical_for
from nimkit.core.turns import Turns
from nimkit.core.validation import final_score, legal_moves, read_position
from nimkit.strategies.players import play_with
from nimkit.strategies.simple import random_move

Bead = tuple[Position, int]  # the canonical position after a move, and 1 if it keeps the turn
Matchbox = dict[Bead, int]
SEATS = {1: (1,), 2: (2,), "both": (1, 2)}


class Menace:
    """A strategy that keeps a box of beads for each position, and draws a bead to move.

    After a training game every bead that it drew is joined by `rewards` more: 3 for a win, 1
    for a draw and -1 for a loss. A box that runs empty is refilled with `beads` for each move.
    It has boxes for its `seat` (1, 2 or "both"), and plays at random where it has none.

    >>> from nimkit import TicTacToe
    >>> menace = Menace(TicTacToe(), seed=1)
    >>> len(menace.boxes), menace.beads()
    (304, {0: 3, 1: 3, 4: 3})
    """

    def __init__(
        self,
        game: Game,
        *,
        seed: int | None = None,
        seat: int | str = 1,
        beads: int = 3,
        rewards: tuple[int, int, int] = (3, 1, -1),
        limit: int | None = None,
    ) -> None:
        self.game, self._start, self._turns = game, read_position(game), Turns(game)
        if not isinstance(seat, int | str) or seat not in SEATS:
            raise NimkitError(f'seat must be 1 (it starts), 2 or "both", not {brief(seat)}.')
        self.seats, self.rewards = SEATS[seat], _read_rewards(rewards)
        self.results: list[str] = []  # "win", "draw" or "loss", for each training game
        self._refill, self._random = whole_number(beads, "beads", least=1), read_seed(seed)
        task = f"Making matchboxes for {type(game).__name__}"
        self._moves = survey(game, self._start, task, limit)
        kind_of = canonical_for(game)
        self._kind = {position: kind_of(position) for position in self._moves}
        self._boxes: dict[Position, Matchbox] = {}
        self._stands_for: dict[Position, dict[Bead, Move]] = {}
        self._labels: list[Position] = []
        self._make_boxes()

    @property
    def boxes(self) -> dict[Position, Weights]:
        """Every box: the position on its lid, and the beads inside for each move."""
        return {position: self.beads(position) for position in self._labels}

    def beads(self, position: Any = None) -> Weights:
        """The beads for each move, or {} if there is no box. Equivalent moves share the first's."""
        return self._beads(read_position(self.game, position))

    def train(
        self, opponent: Strategy = random_move, games: int = 100, *, seconds: float = 5
    ) -> None:
        """Play `games` against `opponent`, and learn from each."""
        games = whole_number(games, "games")

        def play_all(players: list[Any]) -> None:
            ask = cache(players[0].weights) if players[0].steady else players[0].weights
            for played in range(games):
                self._play_one(ask, self.seats[len(self.results) % len(self.seats)])
                progress.update(played)

        with caching(), Progress("Training", games, wait=0.3) as progress:
            play_with(self.game, [opponent], seconds, play_all)

    def favourite(self, game: Game, position: Any) -> list[Move]:
        """A strategy: the moves with most beads, which is MENACE without its experiments."""
        weights = self.weights(game, read_position(game, position))
        return [move for move, beads in weights.items() if beads == max(weights.values())]

    def __call__(self, game: Game, position: Any) -> list[Move]:
        weights = self.weights(game, read_position(game, position))
        return [move for move, beads in weights.items() for _ in range(beads)]

    def weights(self, game: Game, position: Position) -> Weights:
        """How strongly it likes each move that it might play."""
        note_help()
        legal = legal_moves(game, position)
        drawable = {move: n for move, n in self._beads(position).items() if n and move in legal}
        return drawable or dict.fromkeys(legal, 1)

    def why(self, game: Game, position: Position, move: Move) -> str:
        """The chance that it had of drawing `move`."""
        if not (beads := self._beads(position)):
            return "I have no box for this position."
        return f"I drew a bead: {beads.get(move, 0)} of the {sum(beads.values())} say this move."

    def _make_boxes(self) -> None:
        reached, waiting = {(self._start, 1)}, [(self._start, 1)]
        for position, turn in waiting:
            moves = self._moves[position]
            chooses = len(moves) > 1 and not self._turns.chances(position, moves)
            if turn in self.seats and chooses and self._kind[position] not in self._boxes:
                kinds = [self._bead(position, after) for after in moves.values()]
                self._boxes[self._kind[position]] = dict.fromkeys(kinds, self._refill)
                self._labels.append(position)
            new = [(to, self._turns.player_after(position, to, turn)) for to in moves.values()]
            waiting += [each for each in dict.fromkeys(new) if each not in reached]
            reached.update(new)

    def _beads(self, position: Position) -> Weights:
        box = self._boxes.get(self._kind.get(position), {})
        if box and position not in self._stands_for:
            first = self._stands_for[position] = {}
            for move, after in self._moves[position].items():
                first.setdefault(self._bead(position, after), move)
        moves = self._stands_for.get(position, {})
        return {move: box[bead] for bead, move in moves.items() if bead in box}

    def _bead(self, position: Position, after: Position) -> Bead:
        return self._kind[after], self._turns.sign(position, after)

    def _play_one(self, ask_opponent: Callable[[Position], Weights], seat: int) -> None:
        position, turn, drawn = self._start, 1, []
        # A game with more moves than there are positions is going round.
        moves_left = max(len(self._moves), self.game.draw_after)
        while (moves := self._moves[position]) and (moves_left := moves_left - 1) >= 0:
            if chances := self._turns.chances(position, moves):
                after = moves[roll(chances, self._random)]
            else:
                beads = self._beads(position) if turn == seat else ask_opponent(position)
                after = moves[pick(beads or dict.fromkeys(moves, 1), self._random)]
                if turn == seat and beads:
                    drawn.append((self._boxes[self._kind[position]], self._bead(position, after)))
            position, turn = after, self._turns.player_after(position, after, turn)
        score = 0 if moves else final_score(self.game, position) * (1 if turn == seat else -1)
        result = 0 if score > 0 else 1 if score == 0 else 2
        for box, bead in drawn:
            left = max(0, box[bead] + self.rewards[result])
            emptied = sum(box.values()) - box[bead] + left == 0
            box.update(dict.fromkeys(box, self._refill) if emptied else {bead: left})
        self.results.append(("win", "draw", "loss")[result])

    def __repr__(self) -> str:
        boxes, games = count(len(self._boxes), "box", "boxes"), count(len(self.results), "game")
        return f"<Menace for {self.game!r}: {boxes}, trained on {games}>"


def _read_rewards(rewards: Any) -> tuple[int, ...]:
    listed = tuple(rewards) if isinstance(rewards, tuple | list) else ()
    if len(listed) != 3 or not all(hasattr(each, "__index__") for each in listed):
        raise NimkitError(
            "rewards must be the beads added for a win, a draw and a loss, as in "
            f"rewards=(3, 1, -1), not {brief(rewards)}."
        )
    return tuple(map(int, listed))
