"""A game in progress at a board: who sits where, and whose move comes next. It draws nothing."""

from itertools import groupby
from random import Random

from nimkit.core.dice import chances_at, roll
from nimkit.core.errors import Loop, TooBig
from nimkit.core.game import Move
from nimkit.core.match import Match
from nimkit.core.scores import pays_off
from nimkit.core.solver.outcomes import out_of_reach
from nimkit.core.strategy import Strategy
from nimkit.core.support.prose import listing, number_words, sentence
from nimkit.core.validation import final_score
from nimkit.drawing.boards import look, move_words
from nimkit.referee.guard.player import Player
from nimkit.referee.review import plain_names
from nimkit.strategies.expert import expert
from nimkit.strategies.perfect import perfect

MOST_AT_ONCE = 1_000  # moves, in case the turn never comes back
MOST_TOLD = 8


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
    def awaits_a_person(self) -> bool:
        return not self.match.over and self.to_move is None and not self.match.chances

    @property
    def goes_on_alone(self) -> bool:
        """Is a roll due, or the computer's answer to a person?"""
        return bool(self.match.chances) or (self.to_move is not None and not self.watching)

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
        """Show another match on the board."""
        _ = match.winner  # if the game's own code fails here, the old match stays
        self.match, self.why, self.printed = match, "", ""
        made = len(match.moves)
        new = match.movers[len(self._movers) :]
        self._movers = [*self._movers[:made], *((self._in(n), self.names[n - 1]) for n in new)]

    def movers(self) -> list[str]:
        """Who made each move. Whoever has since left their seat keeps the name that they had."""
        return [
            self.names[seat - 1] if mover is self._in(seat) else name
            for seat, (mover, name) in zip(self.match.movers, self._movers, strict=True)
        ]

    def _in(self, seat: int) -> Strategy | None:
        return self.near if seat == self.near_seat else self.far

    def _last_choice(self) -> int | None:
        """How many moves came before a person's last one; or anyone's, if nobody is a person."""
        game, positions, movers = self.match.game, self.match.positions, self.match.movers
        for made in reversed(range(len(movers))):
            counts = self._in(movers[made]) is None or self.watching
            if counts and not chances_at(game, positions[made]):
                return made
        return None

    def undone(self) -> Match | None:
        """The match before that move."""
        if (made := self._last_choice()) is None:
            return None
        return Match(self.match.game, self.match.start, self.match.moves[:made])

    def go_on(self) -> None:
        """Roll or move for a strategy, and do all that follows without a person's choice."""
        for _ in range(MOST_AT_ONCE):
            if chances := self.match.chances:
                why, printed = self.why, self.printed  # they are still about the last choice
                self.go_to(self.match.after(roll(chances, self._random)))
                self.why, self.printed = why, printed
            else:
                self._let_strategy_move()
            if not self.goes_on_alone:
                return

    def _let_strategy_move(self) -> None:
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
        except (TooBig, Loop):
            if strategy is not perfect:
                raise
            self.gave_up_perfect = True
            self._let_strategy_move()
        finally:
            self.printed = player.take_printed()

    def _fault_name(self) -> str:
        label = self.labels[self.match.turn != self.near_seat]
        return "the computer" if label.startswith("The computer") else label

    def _recent(self) -> range:
        """A person's last move, and all that has happened since."""
        return range(self._last_choice() or 0, len(self.match.moves))

    def recent_rolls(self) -> list[Move]:
        game, positions, moves = self.match.game, self.match.positions, self.match.moves
        return [moves[made] for made in self._recent() if chances_at(game, positions[made])]

    def recent_words(self) -> str:
        """Those moves, in a sentence for each turn."""
        game, positions, moves = self.match.game, self.match.positions, self.match.moves
        movers, seats, told = self.movers(), self.match.movers, []
        for _, turn in groupby(self._recent(), key=seats.__getitem__):
            made = list(turn)
            did = [move_words(game, positions[each], moves[each], "took") for each in made]
            if len(did) > MOST_TOLD:
                did[:-4] = [f"made {len(did) - 4:,} moves"]
            told.append(f"{self._capitalised(movers[made[0]])} {listing(did, 'and')}")
        now = look(game, positions[-1])
        if told and not now.text_rows() and (now.counted or len(now.words()) <= 24):
            told[-1] += f", leaving {now.words()}"
        return "".join(f"{each}. " for each in [*told, *self._ending()])

    def _ending(self) -> list[str]:
        """What there is to say of a finished game, besides who won."""
        match = self.match
        if match.out_of_moves:
            return [f"Play was still going round after {len(match.moves):,} moves"]
        if match.winner is None:
            return []
        score, winner = abs(final_score(match.game, match.position)), self.names[match.winner - 1]
        plain = score == 1 and not pays_off(match.game)
        return [] if plain else [f"The score is {number_words(score, signed=True)} for {winner}"]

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
        playing = f" ({mark})" if mark and sentence(mark) != sentence(mover) else ""
        return f"Your turn{playing}." if mover == "You" else f"{mover}'s turn{playing}."

    def _capitalised(self, name: str) -> str:
        return name if self.watching and name in self.labels else sentence(name)  # as typed
