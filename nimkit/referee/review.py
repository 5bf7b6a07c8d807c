"""`review`: how the value of a game went, and the mistakes that changed it."""

from collections.abc import Sequence
from dataclasses import dataclass

from nimkit.core.dice import chances_at, has_dice
from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.match import Match
from nimkit.core.scores import warn_of_a_one_sided_score
from nimkit.core.solver.outcomes import move_outcomes, outcome
from nimkit.core.support.prose import count, listing, number_words, sentence
from nimkit.core.support.tool_cache import caching
from nimkit.core.turns import sign_after
from nimkit.core.validation import final_score, legal_moves
from nimkit.drawing.boards import (
    has_payoffs,
    look,
    move_words,
    moves_words,
    position_words,
    result_word,
)
from nimkit.drawing.html import card, headline, image, invitation
from nimkit.drawing.match_strip import named_movers, story, story_words
from nimkit.drawing.scene import Scene
from nimkit.referee.play_code import play_code
from nimkit.strategies.perfect import perfect


@dataclass(frozen=True)
class Mistake:
    """At `position` the move `played` lowered the value, which any of `better` would have kept."""

    position: Position
    played: Move
    better: list[Move]
    value_before: float  # both for the player who moved
    value_after: float

    @property
    def cost(self) -> float:
        return self.value_before - self.value_after


def mistake_words(game: Game, mistake: Mistake, who: str, number: int = 1) -> str:
    """What was played as move `number`, what it cost, and what would have been right.

    >>> from nimkit import Sticks
    >>> mistake_words(Sticks(), Mistake(10, 1, [2], 1, -1), "you")
    'At 10 you took 1. Taking 2 would have left 8. That mistake turned a win into a loss.'
    """
    position, better = mistake.position, mistake.better
    took = move_words(game, position, mistake.played, "took")
    where = f"At {position_words(game, position)}"
    if look(game, position).text_rows():  # a board is drawn, not spelled
        where = f"At move {number}"
    played = f"{where} {who} {took}."
    before, after = worth_words(game, mistake.value_before, mistake.value_after)
    right = sentence(moves_words(game, position, better, "taking"))
    result = "been right"
    if len(better) == 1 and look(game, position).counted:
        result = f"left {position_words(game, game.moves(position)[better[0]])}"
    return f"{played} {right} would have {result}. That mistake turned {before} into {after}."


def worth_words(game: Game, one: float, other: float) -> tuple[str, str]:
    """Two values as "a win" and "a loss", or as numbers where those words would mislead."""
    if has_payoffs(game) or result_word(one) == result_word(other):
        noun = "a payoff" if has_payoffs(game) else "a score"
        noun = "an expected value" if has_dice(game) else noun
        return f"{noun} of {number_words(one)}", f"{noun} of {number_words(other)}"
    return f"a {result_word(one)}", f"a {result_word(other)}"


def review(match: Match, *, names: Sequence[str] | None = None) -> "Review":
    """Go over a game, finished or not, with the solver. `names` are what to call its players.

    >>> from nimkit import Sticks
    >>> game = review(Match(Sticks(10), moves=[1, 1, 3, 1, 1, 3]))
    >>> game.values, game.decisive, game.before_decisive.position
    ([1, -1, -1, -1, -1, -1, -1], 1, 10)
    """
    if not isinstance(match, Match):
        given = "A board" if hasattr(match, "match") else brief(match)
        raise NimkitError(f"{given} is not a Match: for a board, use nk.review(board.match).")
    if names is not None and (isinstance(names, str) or len(names) != 2):
        raise NimkitError('names must hold two names, as in names=["you", "the computer"].')
    warn_of_a_one_sided_score(match.game)
    return Review(match, [*map(str, names)] if names else plain_names(match))


def plain_names(match: Match) -> list[str]:
    """What to call two people: by their marks if they have any."""
    return list(look(match.game, match.start).marks) or ["player 1", "player 2"]


class Review:
    """What the solver makes of a match. Moves are numbered from 1."""

    def __init__(
        self, match: Match, names: list[str], side: int = 1, movers: Sequence[str] = ()
    ) -> None:
        self.match, self.names = match, names
        self._whose, self._sign = names[side - 1], 1 if side == 1 else -1  # whose results to tell
        self._movers = movers or named_movers(match, names)  # given if seats have changed hands
        self.values: list[float | None] = [None] * len(match.positions)  # for player 1
        self.mistakes: dict[int, Mistake] = {}  # by move number
        with caching():
            self._work_backwards()
        # No choice changed the value after the last mistake.
        self.decisive = max(self.mistakes, default=None)
        if has_dice(match.game):  # then no mistake settles it, so the worst one is told
            self.decisive = max(self.mistakes, key=lambda n: self.mistakes[n].cost, default=None)

    @property
    def before_decisive(self) -> Match | None:
        """The match just before the decisive mistake, ready to play on from."""
        if self.decisive is None:
            return None
        return Match(self.match.game, self.match.start, self.match.moves[: self.decisive - 1])

    def _work_backwards(self) -> None:
        game, positions, moves = self.match.game, self.match.positions, self.match.moves
        end, players = positions[-1], [*self.match.movers, self.match.turn]
        value = outcome(game, end).value if legal_moves(game, end) else final_score(game, end)
        for number in reversed(range(len(positions))):
            if value is None:
                break  # earlier positions are harder still
            self.values[number] = -value if players[number] == 2 and value else value
            if number:
                before = positions[number - 1]
                kept = sign_after(game, before, positions[number]) * value
                value = outcome(game, before).value
                if value is not None and kept < value and not chances_at(game, before):
                    outcomes = move_outcomes(game, before)
                    better = [m for m, its in outcomes.items() if its.value == value]
                    if not better:
                        break  # it was a mistake, but we cannot say what was right
                    self.mistakes[number] = Mistake(before, moves[number - 1], better, value, kept)
        self.mistakes = dict(sorted(self.mistakes.items()))

    def words(self) -> tuple[str, str]:
        """A headline, and what happened."""
        known = [number for number, value in enumerate(self.values) if value is not None]
        if not known or known[0] == len(self.values) - 1 > 0:
            return "Too big to review.", "The solver cannot settle these positions quickly."
        unknown = f" The first {count(known[0], 'move')} could not be judged." if known[0] else ""
        if self.decisive is None:
            result = self._results()[-1]
            fate = f"a {result if result.isalpha() else f'payoff of {result}'} for {self._whose}"
            held = f"best play gave {fate}, and no move changed that."
            if has_dice(self.match.game):
                held = "every choice had the best expected value, and only the dice changed it."
            if known[0]:
                return "Cannot judge this game.", f"{unknown.strip()} After that, {held}"
            return "No mistake found.", f"From the start, {held}"
        mistake, who = self.mistakes[self.decisive], self._movers[self.decisive - 1]
        told = mistake_words(self.match.game, mistake, who, self.decisive)
        if others := sorted(self._marked()[1:]):
            which = "Earlier" if others[-1] < self.decisive else "Other"
            noun = "moves" if len(others) > 1 else "move"
            told += f" {which} mistakes: {noun} {listing(others, 'and')}."
        return f"Move {self.decisive} {self._harm(mistake)}.", told + unknown

    def _marked(self) -> list[int]:
        """The mistakes, with the decisive one first."""
        return sorted(self.mistakes, key=lambda number: number != self.decisive)

    def _harm(self, mistake: Mistake) -> str:
        cost = f"cost {number_words(mistake.cost)}"
        if has_dice(self.match.game):
            return f"{cost} in expected value"
        same_result = result_word(mistake.value_before) == result_word(mistake.value_after)
        return cost if same_result else "threw it away"

    def picture(self, in_a_row: bool = False) -> Scene:
        """The boards, each with what best play would give from there."""
        marked = self._marked()
        scene = story(self.match, self._movers, marked, self._results(), self._whose, in_a_row)
        scene.width = max(scene.width, 420)
        what = "the expected value that" if has_dice(self.match.game) else "what"
        scene.add_caption(
            f"Under each position is {what} best play gives {self._whose} from there."
        )
        return scene

    def _results(self) -> list[str]:
        values = [value and value * self._sign for value in self.values]
        return ["unknown" if value is None else self._worded(value) for value in values]

    def _worded(self, value: float) -> str:
        return (
            number_words(value, signed=True) if has_payoffs(self.match.game) else result_word(value)
        )

    def _invitation(self) -> list[str]:
        if not (before := self.before_decisive):
            return []
        code = play_code(before, perfect, computer_starts=before.turn == 2)
        return ["Play on from just before it:", code]

    def __repr__(self) -> str:
        results = self._results()
        start = f"For {self._whose}, best play from the start: {results[0]}."
        told = story_words(self.match, self._movers, self._marked(), results)
        return "\n".join(
            filter(None, [sentence(" ".join(self.words())), start, told, *self._invitation()])
        )

    def _repr_html_(self) -> str:
        more, tone = invitation(self._invitation()), "fair" if self.mistakes else "plain"
        return card(headline(*self.words()), image(self.picture()), more, tone=tone)
