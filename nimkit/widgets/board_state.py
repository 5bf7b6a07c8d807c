"""A game in progress at a board: who sits where, and whose move comes next. It draws nothing."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from itertools import groupby
from random import Random
from time import monotonic

from nimkit.core.dice import chances_at, has_dice, roll
from nimkit.core.game import Move, Position
from nimkit.core.match import Match
from nimkit.core.scores import pays_off
from nimkit.core.strategy import Strategy
from nimkit.core.support.limits import waiting_budget
from nimkit.core.support.prose import listing, number_words, sentence
from nimkit.core.validation import final_score
from nimkit.drawing.boards import look, move_words
from nimkit.referee.guard.player import Player
from nimkit.referee.review import plain_names
from nimkit.strategies.expert import expert

MOST_AT_ONCE = 1_000  # moves, in case the turn never comes back
MOST_TOLD, MOST_ROLLS_TOLD = 8, 30
LONGEST_WAIT = 1.9  # seconds, for expert's whole turn
LEAST_THOUGHT, LEAST_WITH_DICE = 0.12, 0.35  # for one move of it; luck takes longer to average out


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

    def go_on(self, while_thinking: Callable[[], AbstractContextManager[None]]) -> None:
        """Roll or move for a strategy, and do all that follows without a person's choice."""
        seconds, until = LONGEST_WAIT, monotonic() + LONGEST_WAIT
        least = LEAST_WITH_DICE if has_dice(self.match.game) else LEAST_THOUGHT
        for _ in range(MOST_AT_ONCE):
            if chances := self.match.chances:
                why, printed = self.why, self.printed  # they are still about the last choice
                self.go_to(self.match.after(roll(chances, self._random)))
                self.why, self.printed = why, printed
            else:
                with while_thinking():
                    self._let_strategy_move(seconds)
                # A turn may have many moves, so each later one gets half of the time that is left.
                seconds = max((until - monotonic()) / 2, least)
            if not self.goes_on_alone:
                return

    def _let_strategy_move(self, seconds: float) -> None:
        """Play one move for the strategy whose turn it is. If it fails, the match is kept."""
        strategy, match = self.to_move, self.match
        assert strategy is not None
        player = Player(match.game, strategy, self.seconds, self._fault_name())
        try:
            with waiting_budget("Replying", seconds) if strategy is expert else nullcontext():
                move: Move = player.choose(match.position, self._random)
            self.go_to(match.after(move))
            self.why = player.why(match.position, move)
        finally:
            self.printed = player.take_printed()

    def _fault_name(self) -> str:
        label = self.labels[self.match.turn != self.near_seat]
        return "the computer" if label.startswith("The computer") else label

    def turn_by_turn(self) -> tuple[Position, ...]:
        """The positions, without those inside the last turn, so that a board marks all of it."""
        positions, turns = self.match.positions, self._recent_turns()
        return (*positions[: turns[-1][0] + 1], positions[-1]) if turns else positions

    def _recent_turns(self) -> list[list[int]]:
        """A person's last move and all that has happened since, by number, a turn at a time."""
        recent = range(self._last_choice() or 0, len(self.match.moves))
        return [list(turn) for _, turn in groupby(recent, key=self.match.movers.__getitem__)]

    def _rolls_in(self, turn: list[int]) -> list[int]:
        positions = self.match.positions
        return [made for made in turn if chances_at(self.match.game, positions[made])]

    def recent_rolls(self) -> list[tuple[str, list[Move]]]:
        """Who rolled what, in the last two of those turns that had a roll."""
        moves, movers = self.match.moves, self.movers()
        rolled = filter(None, map(self._rolls_in, self._recent_turns()))
        return [(self._capitalised(movers[its[0]]), [moves[n] for n in its]) for its in rolled][-2:]

    def _turn_words(self, turn: list[int]) -> str:
        game, positions, moves = self.match.game, self.match.positions, self.match.moves
        rolls, did, told = self._rolls_in(turn), [], turn
        between = [moves[made] for made in turn if made not in rolls and made < max(rolls or [0])]
        if len(between) > 1 and len(set(between)) == 1:  # such as "roll", which tells nothing
            faces = listing([moves[made] for made in rolls], "and", most=MOST_ROLLS_TOLD)
            did, told = [f"rolled {faces}"], [made for made in turn if made > rolls[-1]]
        did += [move_words(game, positions[made], moves[made], "took") for made in told]
        if len(did) > MOST_TOLD:
            did[:-4] = [f"made {len(did) - 4:,} moves"]
        if len(did) > 1 and not rolls:
            return f"{did[0]}, went again and {', then '.join(did[1:])}"
        return ", then ".join(did) if len(rolls) > 1 else listing(did, "and")

    def recent_words(self) -> str:
        """Those moves, in a sentence for each turn."""
        game, positions, movers = self.match.game, self.match.positions, self.movers()
        told = [
            f"{self._capitalised(movers[turn[0]])} {self._turn_words(turn)}"
            for turn in self._recent_turns()
        ]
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
        whose = "Your" if mover == "You" else f"{mover}'s"
        goes_again = match.movers[-1:] == (match.turn,) and not has_dice(match.game)
        return f"{whose} turn{' again' * goes_again}{playing}."

    def _capitalised(self, name: str) -> str:
        return name if self.watching and name in self.labels else sentence(name)  # as typed
