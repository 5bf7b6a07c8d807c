"""A game in progress at a board: who sits where, and whose move comes next. It draws nothing."""

from random import Random

from nimkit.core.errors import TooBig
from nimkit.core.game import Move
from nimkit.core.match import Match
from nimkit.core.outcomes import out_of_reach
from nimkit.core.prose import sentence
from nimkit.core.strategy import Strategy
from nimkit.drawing.boards import look, move_words
from nimkit.referee.guard.player import Player
from nimkit.referee.review import plain_names
from nimkit.strategies.expert import expert
from nimkit.strategies.perfect import perfect


class BoardState:
    """Two seats, `near` (yours) and `far`. A seat holds a strategy, or None for a person."""

    def __init__(
        self,
        match: Match,
        near: Strategy | None,
        far: Strategy | None,
        far_starts: bool,
        random: Random,
        seconds: float,
    ) -> None:
        self.match, self.near, self.far, self.far_starts = match, near, far, far_starts
        self._random, self.seconds = random, seconds
        self.labels = ["", ""]  # what the menus call the near and the far strategy
        self.why = self.printed = ""
        self.gave_up_perfect = False
        self._movers: list[tuple[Strategy | None, str]] = []  # who made each move, and their name

    @property
    def near_seat(self) -> int:
        """The number of the near player in the match."""
        return 2 if self.far_starts else 1

    @property
    def to_move(self) -> Strategy | None:
        """The strategy whose turn it is; None for a person, or once the game is over."""
        return None if self.match.over else self._in(self.match.turn)

    @property
    def watching(self) -> bool:
        """Are two strategies playing, a step at a time?"""
        return self.near is not None and self.far is not None

    @property
    def names(self) -> list[str]:
        """What to call players 1 and 2."""
        if self.near is None and self.far is None:
            return plain_names(self.match)
        if self.watching:
            twins = self.labels[0] == self.labels[1]
            ordered = self.labels[:: -1 if self.far_starts else 1]
            return plain_names(self.match) if twins else ordered
        first_is_person = (self.far if self.far_starts else self.near) is None
        return ["you", "the computer"] if first_is_person else ["the computer", "you"]

    def go_to(self, match: Match) -> None:
        """Put another match on the table."""
        _ = match.winner  # if the game's own code fails here, the old match stays
        self.match, self.why, self.printed = match, "", ""
        made = len(match.moves)
        new = [n % 2 + 1 for n in range(len(self._movers), made)]
        self._movers = [*self._movers[:made], *((self._in(n), self.names[n - 1]) for n in new)]

    def movers(self) -> list[str]:
        """Who made each move. Whoever has since left their seat keeps the name that they had."""
        return [
            self.names[made % 2] if mover is self._in(made % 2 + 1) else name
            for made, (mover, name) in enumerate(self._movers)
        ]

    def _in(self, seat: int) -> Strategy | None:
        return self.near if seat == self.near_seat else self.far

    def undone(self) -> Match | None:
        """The match before a person's last move, or before the last move if nobody is a person."""
        for made in reversed(range(len(self.match.moves))):
            if self._in(made % 2 + 1) is None or self.watching:
                return Match(self.match.game, self.match.start, self.match.moves[:made])
        return None

    def let_strategy_move(self) -> None:
        """Play one move for the strategy whose turn it is. If it fails, the match is kept."""
        strategy, match = self.to_move, self.match
        assert strategy is not None
        if strategy is perfect and (
            self.gave_up_perfect or out_of_reach(match.game, match.position)
        ):
            strategy = expert
        player = Player(match.game, strategy, self.seconds, self._fault_name())
        try:
            move: Move = player.choose(match.position, self._random)
            self.go_to(match.after(move))
            self.why = player.why(match.position, move)
        except TooBig:
            if strategy is not perfect:
                raise
            self.gave_up_perfect = True
            self.let_strategy_move()
        finally:
            self.printed = player.take_printed()

    def _fault_name(self) -> str:
        label = self.labels[self.match.turn != self.near_seat]
        return "the computer" if label.startswith("The computer") else label

    def recent_words(self) -> str:
        """The last move, or the last two if a computer answered a person."""
        game, positions, moves = self.match.game, self.match.positions, self.match.moves
        answered = "you" in self.names and self.names[(len(moves) - 1) % 2] != "you"
        movers = [self._capitalised(name) for name in self.movers()]
        told = [
            f"{movers[made]} {move_words(game, positions[made], moves[made], 'took')}"
            for made in range(max(0, len(moves) - 1 - answered), len(moves))
        ]
        now = look(game, positions[-1])
        if told and not now.text_rows() and (now.counted or len(now.words()) <= 24):
            told[-1] += f", leaving {now.words()}"
        return "".join(f"{each}. " for each in told)

    def outlook_words(self, thinking: bool) -> str:
        """Whose turn it is, or how the game ended."""
        match, names = self.match, [*map(self._capitalised, self.names)]
        if match.over:
            if match.winner is None:
                return "It's a draw."
            winner = names[match.winner - 1]
            return "You win!" if winner == "You" else f"{winner} wins."
        mover, mark = names[match.turn - 1], look(match.game, match.position).mark
        if thinking:
            return f"{mover} is thinking…"
        playing = f" ({mark})" if mark and mark != mover else ""
        return f"Your turn{playing}." if mover == "You" else f"{mover}'s turn{playing}."

    def _capitalised(self, name: str) -> str:
        return name if self.watching and name in self.labels else sentence(name)  # as typed
