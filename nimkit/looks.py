"""How one position is drawn and spoken of. The tools know no more of any game than this."""

from functools import cached_property
from typing import Any

from nimkit.analysis.outcomes import Outcome
from nimkit.backstage.answers import legal_moves
from nimkit.backstage.shortcuts import author_of, keeps, own
from nimkit.core.game import Game, Move, Position
from nimkit.support.errors import TooBig, brief
from nimkit.support.prose import listing, shorten
from nimkit.support.scene import Box, Scene, Text, text_width

MOST_BUTTONS = 400
Hints = dict[Move, Outcome]
VERBS = {
    "take": {"take": "take", "took": "took", "taking": "taking"},
    "play": {"take": "play", "took": "played", "taking": "playing"},
}


class Look:
    """The plain look, which shows `position_text`. A game's `position_look` may give a subclass."""

    marks: tuple[str, ...] = ()  # of the player to move and of the other, if they have marks
    payoffs = False  # are its values numbers to collect, rather than wins and losses?
    counted = False  # does it read well after "leaving", as 8 or (3, 4, 5) does?
    most_sticks = 0  # if it is one pile, the largest that a board may start with
    axes = ("First number", "Second number")  # on a map of pairs

    def __init__(self, game: Any, position: Position) -> None:
        self.game, self.position = game, position

    @cached_property
    def usual(self) -> bool:
        """Are the rules still those that this look was written for?"""
        return keeps(self.game, author_of(self.game, "position_look"))

    @property
    def mark(self) -> str:
        """The mark of the player to move, if there is one."""
        return self.marks[0] if self.marks else ""

    def words(self) -> str:
        """The position on one line."""
        return shorten(" / ".join(str(self.game.position_text(self.position)).splitlines()), 80)

    def phrase(self, move: Move) -> tuple[str, str]:
        """A move as a verb ("take" or "play") and its object."""
        return "play", f"“{shorten(move, 40)}”" if isinstance(move, str) else shorten(str(move), 40)

    def move_name(self, move: Move) -> str:
        """What a move's button says."""
        verb, what = self.phrase(move)
        return f"Take {what}" if verb == "take" else str(move)

    def move_label(self, move: Move, tight: bool = False) -> str:
        """What stands on a branch of a tree."""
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

    def large(self, first: Position, before: Position, hints: Hints | None) -> Scene:
        """The picture to play on, or `TooBig`. Play began at `first`. A spot's key is a move."""
        return self.card(30, most=(24, 60), margin=24)

    def buttons(self) -> list[Move]:
        """The moves to give buttons, where the picture has no spots."""
        moves = list(legal_moves(self.game, self.position))
        if len(moves) > MOST_BUTTONS:
            raise TooBig(
                f"A board has room for {MOST_BUTTONS} moves: start from a smaller position."
            )
        return moves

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


def look(game: Game, position: Position) -> Look:
    """The game's own look for this position, or else the plain one."""
    return own(game, "position_look", position) or Look(game, position)


def large_picture(game: Game, positions: tuple[Position, ...], hints: Hints | None = None) -> Scene:
    """The last of a match's `positions`, to play on."""
    now, first, before = look(game, positions[-1]), positions[0], positions[-2:][0]
    if any(type(look(game, each)) is not type(now) for each in (first, before)):
        first = before = now.position  # a subclass may have several kinds of position
    return now.large(first, before, hints)


def has_payoffs(game: Game) -> bool:
    """Are this game's values payoffs, rather than wins and losses?"""
    return look(game, game.start).payoffs


def position_words(game: Game, position: Position) -> str:
    return look(game, position).words()


def move_words(game: Game, position: Position, move: Move, form: str = "take") -> str:
    """A move as a phrase, in the `form` of "take", "took" or "taking".

    >>> from nimkit import Sticks, TicTacToe
    >>> move_words(Sticks(), 10, 2, "took"), move_words(TicTacToe(), ".........", 4)
    ('took 2', 'play cell 4')
    """
    verb, what = look(game, position).phrase(move)
    return f"{VERBS[verb][form]} {what}"


def rules_words(game: Game) -> str:
    """The rules in a sentence or two, if the game has put them into words."""
    return str(own(game, "rules_in_words") or "")


def result_word(value: float | None) -> str:
    """A value as "win", "draw", "loss" or "unknown"."""
    return "unknown" if value is None else "win" if value > 0 else "loss" if value < 0 else "draw"


def moves_words(game: Game, position: Position, moves: list[Move], form: str = "take") -> str:
    """Several moves as one phrase, such as "play cell 1, 3 or 5"."""
    phrases = [move_words(game, position, move, form) for move in moves]
    lead = phrases[0].rpartition(" ")[0] + " "
    if all(type(move) is int for move in moves):
        return lead + listing(phrase.removeprefix(lead) for phrase in phrases)
    return listing(phrases, most=4)


def legal_words(moves: Any) -> str:
    """The legal moves as they are written in code."""
    return listing(brief(move, 30) for move in moves)
