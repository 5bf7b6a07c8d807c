"""`review`: how the value of a game went, and the mistakes that changed it."""

from collections.abc import Sequence

from nimkit.core.dice import has_dice, showable
from nimkit.core.errors import NimkitError, brief
from nimkit.core.game_check import warn_of_doubts
from nimkit.core.match import Match
from nimkit.core.sample import SAMPLE_SECONDS
from nimkit.core.support.limits import waiting_budget
from nimkit.core.support.prose import count, listing, number_words, sentence
from nimkit.core.support.tool_cache import caching
from nimkit.drawing.boards import (
    has_payoffs,
    look,
    move_words,
    moves_words,
    result_word,
)
from nimkit.drawing.html import card, headline, image, invitation
from nimkit.drawing.match_strip import named_movers, story, story_words, worth_showing
from nimkit.drawing.scene import Scene
from nimkit.referee.analysis import Analysis
from nimkit.referee.mistakes import Mistake, mistake_words
from nimkit.referee.play_code import play_code
from nimkit.strategies.expert import expert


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
    with caching():
        with waiting_budget("Sampling", SAMPLE_SECONDS):
            warn_of_doubts(match.game)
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
        with caching():
            found = Analysis(match)
            seen = {its.value for its in found.outcomes} - {None, -1, 0, 1}
            self._payoffs = has_payoffs(match.game) or bool(seen)
            self.mistakes, self.oversights = found.mistakes, found.oversights  # by move number
            self._outcomes, self._unjudged = found.outcomes, found.unjudged
            self._last_choice = max(found.choices, default=0)
            self.decisive = max(self.mistakes, key=self._weight, default=None)
            self._told = self.decisive or max(self.oversights, default=0)
            guesses = found.guesses(worth_showing(len(match.positions), self._told))
        self._signs = [1 if player == 1 else -1 for player in (*match.movers, match.turn)]
        # These two are for player 1, by position. A value is proved, and a guess is not.
        self.values = [
            None
            if its.only_who_wins and self._payoffs
            else showable(its.value and sign * its.value)
            for its, sign in zip(self._outcomes, self._signs, strict=True)
        ]
        self.guesses = {number: self._signs[number] * guess for number, guess in guesses.items()}

    def _weight(self, number: int) -> tuple[int, float, int]:
        """The last mistake that changed the winner comes first, and then the costliest."""
        mistake = self.mistakes[number]
        changed = result_word(mistake.value_before) != result_word(mistake.value_after)
        return (number if changed and not has_dice(self.match.game) else 0), mistake.cost, -number

    @property
    def before_decisive(self) -> Match | None:
        """The match just before the decisive mistake, or else the last oversight, to play on."""
        if not self._told:
            return None
        return Match(self.match.game, self.match.start, self.match.moves[: self._told - 1])

    def words(self) -> tuple[str, str]:
        """A headline, and what happened."""
        if self.decisive:
            mistake, who = self.mistakes[self.decisive], self._movers[self.decisive - 1]
            title = f"Move {self.decisive} {self._harm(mistake)}."
            told = mistake_words(self.match.game, mistake, who, self.decisive)
            if others := sorted(self._marked()[1:]):
                which = "Earlier" if others[-1] < self.decisive else "Other"
                told += f" {which} mistakes: {_numbered(others)}."
        elif self._told:
            missed = self.oversights[self._told].missed
            title = f"Move {self._told} {'missed' if missed else 'allowed'} a forced win."
            told = self._oversight_words(self._told)
        else:
            title, told = self._without_a_mistake()
        for missed, what in (True, "missed"), (False, "allowed"):
            alike = [n for n, its in self.oversights.items() if its.missed == missed]
            if others := [number for number in alike if number != self._told]:
                also = "also " if self._told in alike else ""
                told += f" A forced win was {also}{what} at {_numbered(others)}."
        if self.match.out_of_moves:
            told += f" Play was still going round at move {len(self.match.moves):,}, and so drawn."
        return title, " ".join(filter(None, [told, self._unjudged_words()]))

    def _without_a_mistake(self) -> tuple[str, str]:
        results, judged_from = self._results(), max(self._unjudged, default=0)
        result = results[max(judged_from, self._first_proved())]
        fate = f"a {result if result.isalpha() else f'payoff of {result}'} for {self._whose}"
        held = f"best play gave {fate}, and no move changed that."
        if has_dice(self.match.game):
            held = "every choice had the best expected value, and only the dice changed it."
        if not self._unjudged and self._outcomes[-1].value is not None:
            return "No mistake found.", f"From the start, {held}"
        if judged_from >= self._last_choice or self._outcomes[-1].value is None:
            return "Cannot judge this game.", "Nothing could be proved quickly."
        judged = count(len(self.match.moves) - judged_from, "move").removeprefix("1 ")
        return f"No mistake in the last {judged}.", f"After move {judged_from}, {held}"

    def _first_proved(self) -> int:
        return next((n for n, its in enumerate(self._outcomes) if its.value is not None), 0)

    def _unjudged_words(self) -> str:
        if not (numbers := [number for number in self._unjudged if number not in self.oversights]):
            return ""
        many, last = len(numbers), numbers[-1]
        which = f"Move {last}" if many == 1 else f"Of the first {last} moves, {many}"
        return f"{f'The first {last} moves' if many == last > 1 else which} could not be judged."

    def _oversight_words(self, number: int) -> str:
        game, position = self.match.game, self.match.positions[number - 1]
        missed, length, better = self.oversights[number]
        took = move_words(game, position, self.match.moves[number - 1], "took")
        instead = sentence(moves_words(game, position, better, "taking"))
        played, soon = f"At move {number} {self._movers[number - 1]} {took}", count(length, "move")
        if missed:
            return f"{played}. {instead} would have forced a win in {soon}."
        loses = f"let the other side force a win in {soon}" if length else "lost at once"
        return f"{played}, which {loses}. {instead} would have avoided that."

    def _marked(self) -> list[int]:
        """The mistakes, or else the oversights, with the one that is told first."""
        return sorted(self.mistakes or self.oversights, key=lambda number: number != self._told)

    def _harm(self, mistake: Mistake) -> str:
        cost = f"cost {number_words(mistake.cost)}"
        if has_dice(self.match.game):
            return f"{cost} in expected value"
        same_result = result_word(mistake.value_before) == result_word(mistake.value_after)
        return cost if same_result else "threw it away"

    def picture(self, in_a_row: bool = False) -> Scene:
        """The boards, each with what best play would give from there."""
        marked, results = self._marked(), self._results()
        scene = story(self.match, self._movers, marked, results, self._whose, in_a_row, self._mark)
        if not in_a_row:  # a row scrolls, and would take its caption with it
            scene.width = max(scene.width, 420)
            scene.add_caption(self.caption)
        return scene

    @property
    def caption(self) -> str:
        what = "the expected value that" if has_dice(self.match.game) else "what"
        under = f"Under each position is {what} best play gives {self._whose} from there."
        return f"{under} {self._key}".strip()

    @property
    def _mark(self) -> str:
        return "mistake" if self.mistakes else "oversight"

    @property
    def _key(self) -> str:
        scale = "" if self._payoffs else ", from −1 for a loss to +1 for a win"
        return f"A number with a ? is only a guess{scale}." if self.guesses else ""

    def _results(self) -> list[str]:
        return [self._result(number) for number in range(len(self.values))]

    def _result(self, number: int) -> str:
        value, _, only_who_wins, _ = self._outcomes[number]
        if value is not None:
            value *= self._signs[number] * self._sign
            as_a_number = self._payoffs and not only_who_wins
            return number_words(value, signed=True) if as_a_number else result_word(value)
        if number in self.guesses:
            return f"{number_words(round(self.guesses[number] * self._sign, 1), signed=True)}?"
        return "unknown"

    def _invitation(self) -> list[str]:
        if not (before := self.before_decisive):
            return []
        code = play_code(before, expert, computer_starts=before.turn == 2)
        return ["Play on from just before it:", code]

    def __repr__(self) -> str:
        results = self._results()
        is_proved = self._outcomes[0].value is not None
        start = f"For {self._whose}, best play from the start: {results[0]}." if is_proved else ""
        told = story_words(self.match, self._movers, self._marked(), results, self._mark)
        return "\n".join(
            filter(
                None,
                [sentence(" ".join(self.words())), start, told, self._key, *self._invitation()],
            )
        )

    def _repr_html_(self) -> str:
        more, tone = invitation(self._invitation()), "fair" if self._told else "plain"
        return card(headline(*self.words()), image(self.picture()), more, tone=tone)


def _numbered(numbers: list[int]) -> str:
    return f"{'moves' if len(numbers) > 1 else 'move'} {listing(numbers, 'and')}"
