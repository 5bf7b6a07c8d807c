"""What every look can do, and how it is done for a game that has only its text."""

from functools import cached_property
from typing import Any, NamedTuple

from nimkit.core.dice import Chances, chances_at, has_dice
from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.game_check import check_rules
from nimkit.core.inheritance import author_of, same_rules
from nimkit.core.sample import SAMPLE_SECONDS
from nimkit.core.scores import pays_off
from nimkit.core.solver.loops import position_line
from nimkit.core.solver.outcomes import Outcome
from nimkit.core.support.limits import waiting_budget
from nimkit.core.support.prose import number_words, shorten
from nimkit.core.validation import legal_moves
from nimkit.drawing.boards.grid_reading import Route, read_move_text
from nimkit.drawing.boards.players import player_names
from nimkit.drawing.scene import Box, Scene, Shape, Text, text_width

Hints = dict[Move, Outcome]
BEST_GUESS = "best?"


class Play(NamedTuple):
    """What a board shows besides the position."""

    first: Position  # where play began
    before: Position  # the position before the last move, or before a whole turn of several
    hints: Hints | None = None
    picked: Route = ()  # the cells clicked so far, in a move that takes several
    scale: float = 1  # at which the picture will be shown, as a part of a sum
    abreast: int = 1  # the games that stand side by side in that sum


class Click(NamedTuple):
    """The key of a board's spot: it plays a move, or picks cells, or is refused with a sentence."""

    name: str  # what the page sends back; it stays the same, so it keeps the keyboard's focus
    plays: tuple[Move, ...] = ()  # one move, or none
    picks: Route = ()
    refusal: str = ""
    hint: Outcome | None = None
    preview: tuple[Shape, ...] = ()  # drawn over the board while it is pointed at
    tab_stop: bool = True
    mouse_only: bool = False  # a button does the same for the keyboard


class Verdict(NamedTuple):
    """A hint as it is shown: a result, a payoff, a guess or a question mark."""

    word: str
    colour: str
    distance: int | None = None

    @property
    def tint(self) -> str:
        return f"{self.colour}-tint" if self.word.isalpha() else "band"


class Look:
    """The plain look, which shows `position_text`. A game's `position_look` may give a subclass."""

    game_class: type = Game  # the built-in game that it is made for, if it is
    counted = False  # does it read well after "leaving", as 8 or (3, 4, 5) does?
    most_sticks = 0  # if it is one pile, the largest that a board may start with
    axes = ("First number", "Second number")  # on a map of pairs
    falling = False  # do its pieces drop into place?

    def __init__(self, game: Any, position: Position) -> None:
        self.game, self.position = game, position

    @cached_property
    def usual(self) -> bool:
        """Are the rules still those that this look was written for?"""
        own = author_of(self.game, "position_look")
        return same_rules(self.game, own if self.game_class is Game else self.game_class)

    @property
    def payoffs(self) -> bool:
        """Are its values numbers to collect, rather than wins and losses?"""
        return has_dice(self.game) or pays_off(self.game)

    @cached_property
    def chances(self) -> Chances | None:
        """The probability of each move, if dice choose here."""
        return chances_at(self.game, self.position)

    @cached_property
    def marks(self) -> tuple[str, ...]:
        """The names of the player to move and of the other, if the game has names."""
        return player_names(self.game, self.position)

    @property
    def mark(self) -> str:
        """The mark of the player to move, if there is one."""
        return self.marks[0] if self.marks else ""

    def words(self) -> str:
        """The position on one line."""
        return position_line(self.game, self.position)

    def text_rows(self) -> list[str]:
        """The rows of a board in plain text; none if the position is better put in `words`."""
        return []

    def fault(self) -> str:
        """A sentence on what makes no sense in the game's grid, cells or words, if anything."""
        try:
            for move in () if self.chances else legal_moves(self.game, self.position):
                read_move_text(self.game, self.position, move)
        except NimkitError as error:
            return str(error)
        return ""

    def warning(self) -> str:
        """The `fault`, or else what is probably wrong with the game's rules."""
        with waiting_budget("Sampling", SAMPLE_SECONDS):
            doubt = check_rules(self.game)
        return self.fault() or doubt

    def said(self, move: Move) -> str:
        """The game's own `move_text`, if it has one that works. A roll speaks for itself."""
        try:
            return "" if self.chances else read_move_text(self.game, self.position, move)
        except NimkitError:
            return ""

    def phrase(self, move: Move) -> tuple[str, str]:
        """A move as a verb ("take", "play" or "roll") and its object."""
        if self.chances:
            return "roll", shorten(str(move), 40)
        said = self.said(move)
        return ("play", f"“{shorten(said, 60)}”") if said else self.usual_phrase(move)

    def usual_phrase(self, move: Move) -> tuple[str, str]:
        """The same, where the game has no words of its own."""
        return "play", f"“{shorten(move, 40)}”" if isinstance(move, str) else shorten(str(move), 40)

    def move_name(self, move: Move) -> str:
        """What a move's button says."""
        verb, what = self.phrase(move)
        return f"Take {what}" if verb == "take" else self.said(move) or str(move)

    def move_label(self, move: Move, tight: bool = False) -> str:
        """What stands on a branch of a tree."""
        if said := self.said(move):
            return shorten(said, 18 if tight else 28)
        if type(move) is int and not tight:
            return self.move_name(move).lower()
        return shorten(str(move), 18)

    def contract(self, kind: str = "") -> str:
        """What a strategy is given in this game, and what it must give back."""
        kind = kind or f"of the type {type(self.position).__name__}"
        for move in self.game.moves(self.position):
            return f"In this game a position is {kind}, and a move looks like {brief(move)}."
        return f"In this game a position is {kind}."

    def why_illegal(self, move: Any) -> str:
        """What the rules have against `move`, if there is more to say than "not legal"."""
        return ""

    def small(self, before: Position = None) -> Scene:
        """The picture for a strip. `before` lets it show what the last move changed."""
        return self.card(14, most=(8, 28))

    def node(self, before: Position, tight: bool) -> Scene:
        """The picture for a tree, which is `tight` if it is short of width."""
        return self.small(before)

    def large(self, play: Play) -> Scene:
        """The picture to play on, or `TooBig`. Each of its spots has a `Click` for a key."""
        return self.card(30, most=(24, 60), margin=24)

    def buttons(self, picture: Scene) -> list[Move]:
        """The moves to give buttons, beside the `large` picture."""
        return [] if picture.spots or self.chances else list(legal_moves(self.game, self.position))

    def prompt(self, picked: Route) -> str:
        """What to click, if a move takes several clicks."""
        return ""

    def map_range(self) -> range | None:
        """The numbers for a map that starts here, if not just those that play can reach."""
        return None

    def swapped(self) -> Game | None:
        """The same game with the other mark to start, if a board may offer that."""
        return None

    def card(self, size: float, most: tuple[int, int] = (1, 28), margin: float = 8) -> Scene:
        """The game's own text for the position, cut to `most` lines and letters."""
        lines = str(self.game.position_text(self.position)).expandtabs().splitlines() or [""]
        if len(lines) > most[0]:
            lines[most[0] - 1 :] = ["…"]
        lines = [shorten(line, most[1]) for line in lines]
        longest = max(map(len, lines))
        # Text of several lines is usually a diagram, so its letters stand in columns.
        pitch = max((text_width(letter, size) for letter in "".join(lines)), default=0)
        inner = pitch * longest if len(lines) > 1 else text_width(lines[0], size, True)
        width, height = max(inner, size) + 2 * margin, size * 1.25 * len(lines) + 1.5 * margin
        scene = Scene(width, height, self.words())
        scene.add(Box(1, 1, width - 2, height - 2, "paper", "soft", 1, size * 0.4))
        if len(lines) == 1:
            scene.add(Text(width / 2, height / 2, lines[0], size, bold=True))
            return scene
        for row, line in enumerate(lines):
            y = 0.75 * margin + size * 1.25 * (row + 0.5)
            letters = [(at, letter) for at, letter in enumerate(line) if letter != " "]
            scene.add(
                *(Text(margin + pitch * (at + 0.5), y, letter, size) for at, letter in letters)
            )
        return scene


def result_word(value: float | None) -> str:
    """A value as "win", "draw", "loss" or "unknown"."""
    return "unknown" if value is None else "win" if value > 0 else "loss" if value < 0 else "draw"


def verdict(hint: Outcome, payoffs: bool) -> Verdict:
    """What a hint says."""
    if hint.value is None:
        return Verdict(BEST_GUESS, "focus") if hint.guess else Verdict("?", "soft")
    if payoffs and not hint.only_who_wins:
        return Verdict(number_words(hint.value, signed=True), "ink")
    return Verdict(result_word(hint.value), result_word(hint.value), hint.distance)
