"""`discover`: label the piles yourself, and fold the strip until a pattern shows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nimkit.backstage.answers import check_game
from nimkit.backstage.sharing import remembering
from nimkit.backstage.shortcuts import keeps
from nimkit.core.game import Game
from nimkit.games.sticks.stick_game import Sticks
from nimkit.looks.words import rules_words
from nimkit.pictures.maps import Tile, strip
from nimkit.referee.conjecture import check_conjecture
from nimkit.referee.feedback import Feedback
from nimkit.support.arguments import whole_number
from nimkit.support.errors import NimkitError, TooBig
from nimkit.support.html import Content, tag
from nimkit.support.prose import listing
from nimkit.support.scene import Scene
from nimkit.widgets.controls import Controls, note, picture, row, status
from nimkit.widgets.view import View

MOST_PILES, MOST_COLUMNS, UNFOLDED = 120, 16, 11
ADJECTIVES = {"win": "winning", "loss": "losing"}
OPENING = "Is pile 0 winning or losing for the player about to move?"


def discover(game: Game, conjecture: Callable[[int], Any] | str | None = None) -> "Discovery":
    """A strip of piles to mark winning or losing, for the stick game with any rules.

    A mark is judged only by your marks on smaller piles, so nothing is given away. A
    `conjecture` is a function of n that is True for the losing piles; it can also be typed into
    the widget, or given to its `.test`.

    >>> discover(Sticks(12)).test(lambda n: n == 0)
    Not yet. The smallest counterexample is 4: your conjecture calls it winning, but it is losing.
    """
    check_game(game)
    if not (isinstance(game, Sticks) and keeps(game, Sticks)):
        raise NimkitError("discover is for the stick game: give it one such as nk.Sticks(21).")
    if game.start > MOST_PILES:
        raise TooBig(f"That is too many piles to mark: use Sticks({MOST_PILES}) or fewer.")
    return Discovery(game, conjecture)


class Discovery(View):
    """What `discover` shows. `.game` has the rules in force, and `.marks` your labels."""

    def __init__(self, game: Sticks, conjecture: Any) -> None:
        super().__init__()
        self.game, self._conjecture = game, conjecture
        self._pile, self._columns, self._words = 0, UNFOLDED, OPENING
        self._marks: dict[Any, dict[int, str]] = {}  # by rules, so changing them loses nothing
        self._judge_conjecture()
        self._begin(repr(game))

    @property
    def marks(self) -> dict[int, str]:
        """Each marked pile, with "win" or "loss"."""
        return self._marks.setdefault((self.game.take, self.game.misere), {})

    def test(self, conjecture: Callable[[int], Any] | str) -> Feedback:
        """The smallest counterexample to `conjecture`, under the rules now in force."""
        with remembering():
            return check_conjecture(self.game, conjecture)

    def _progress(self) -> Any:
        marks = [[*rules, list(labels.items())] for rules, labels in self._marks.items()]
        typed = self._conjecture if isinstance(self._conjecture, str) else None
        return [marks, self.game.take, self.game.misere, self._columns, typed]

    def _take_up(self, progress: Any) -> None:
        marks, take, misere, self._columns, typed = progress
        self._marks = {(tuple(takes), loses): dict(labels) for takes, loses, labels in marks}
        if not callable(self._conjecture) or typed:
            self._conjecture = typed
        self._change_rules(take, misere)

    def _verdict(self, pile: int) -> tuple[str, str]:
        """What the marks on smaller piles make of this one ("" if too few), and why."""
        reached = sorted(self.game.moves(pile).values())
        if not reached:
            word, fate = ("win", "wins") if self.game.misere else ("loss", "loses")
            return (
                word,
                f"at {pile} you cannot move, and under these rules whoever cannot move {fate}",
            )
        if losing := [each for each in reached if self.marks.get(each) == "loss"]:
            return "win", f"from {pile} you can reach {losing[0]}, which you marked losing"
        if unmarked := [each for each in reached if each not in self.marks]:
            return (
                "",
                f"from {pile} you can reach {listing(unmarked, 'and')}, which you have not marked",
            )
        return (
            "loss",
            f"from {pile} you can reach only {listing(reached, 'and')}, which you marked winning",
        )

    def _doubted(self) -> list[int]:
        return sorted(n for n, word in self.marks.items() if self._verdict(n)[0] not in ("", word))

    def _mark(self, word: str) -> None:
        pile = self._pile
        self.marks[pile] = word
        follows, reason = self._verdict(pile)
        doubted = self._doubted()
        if pile in doubted:
            self._words = f"{pile} is not {ADJECTIVES[word]}: {reason}."
            if doubted[0] < pile:
                self._words = (
                    f"That does not fit your marks: {reason}. Look again at {doubted[0]} first."
                )
            return
        self._words = (
            f"{pile} is {ADJECTIVES[word]}: {reason}."
            if follows
            else f"Too soon to tell: {reason}."
        )
        if doubted and follows:
            self._words = f"That fits your marks: {reason}. But look again at {doubted[0]}."
        unmarked = [n for n in range(self.game.start + 1) if n not in self.marks]
        self._pile = next(iter(doubted + unmarked), pile)
        if not doubted and not unmarked:
            self._words += " All are right: now change the columns."

    def _choose(self, pile: int) -> None:
        self._pile, self._words = pile, OPENING.replace("0", str(pile))
        if pile in self._doubted():
            self._words = f"Look again: {self._verdict(pile)[1]}."

    def _clear(self) -> None:
        self.marks.pop(self._pile, None)
        self._choose(self._pile)

    def _fold(self, typed: str) -> None:
        columns = self._columns = min(whole_number(typed, "Columns", least=2), MOST_COLUMNS)
        self._words = f"Folded into {columns} columns."
        filled = len(self.marks) > self.game.start >= 2 * columns - 1 and not self._doubted()
        if filled and all(word == self.marks[n % columns] for n, word in self.marks.items()):
            self._words += " Now each column is all winning or all losing!"

    def _change_rules(self, take: Any, misere: bool) -> None:
        self.game = Sticks(self.game.start, take, misere=misere)
        self._choose(next((n for n in range(self.game.start + 1) if n not in self.marks), 0))
        self._judge_conjecture()

    def _guess(self, typed: str) -> None:
        self._conjecture = typed.strip() or None
        self._judge_conjecture()

    def _judge_conjecture(self) -> None:
        self._answer = ""
        if self._conjecture is not None:
            try:
                self._answer = repr(self.test(self._conjecture))
            except NimkitError as error:
                if not isinstance(self._conjecture, str):
                    raise
                self._answer = str(error)

    def _scene(self) -> Scene:
        doubted, piles = self._doubted(), range(self.game.start + 1)
        tiles = {n: Tile(self.marks.get(n, ""), n in doubted, n == self._pile) for n in piles}
        scene = strip(tiles, self._columns, headed=False, clickable=True)
        scene.alt = (
            f"Piles 0 to {self.game.start} in rows of {self._columns}, {len(self.marks)} marked."
        )
        return scene

    def _draw(self, controls: Controls) -> Content:
        game, scene, pile = self.game, self._scene(), self._pile
        spots = [
            controls.spot(
                scene, spot, f"pile {spot.key}", partial(self._choose, spot.key), once=False
            )
            for spot in scene.spots
        ]
        takes, ending = ", ".join(map(str, game.take)), "loses" if game.misere else "wins"
        formula = self._conjecture if isinstance(self._conjecture, str) else ""
        return [
            row(
                controls.field(
                    "You may take",
                    "text",
                    takes,
                    lambda typed: self._change_rules(typed, self.game.misere),
                ),
                controls.menu(
                    "The last move",
                    ["wins", "loses"],
                    ending,
                    lambda end: self._change_rules(self.game.take, end == "loses"),
                ),
                row(
                    controls.field(
                        "Columns", "range", self._columns, self._fold, min=2, max=MOST_COLUMNS
                    ),
                    tag("b", str(self._columns)),
                ),
            ),
            status(self._words),
            self._alert(),
            row(
                tag("span", f"Pile {pile} is", class_="nk-question"),
                controls.button(
                    "Winning",
                    partial(self._mark, "win"),
                    once=False,
                    class_="nk-button nk-move nk-win",
                ),
                controls.button(
                    "Losing",
                    partial(self._mark, "loss"),
                    once=False,
                    class_="nk-button nk-move nk-loss",
                ),
                controls.button("Unmark", self._clear if pile in self.marks else None),
                class_="nk-moves",
            ),
            picture(scene, spots, class_="nk-centre"),
            note(f"{rules_words(game)} Mark each pile for the player about to move."),
            row(
                controls.field(
                    "Conjecture: n is losing when",
                    "text",
                    formula,
                    self._guess,
                    placeholder="n > 15, then Enter",
                ),
                tag("span", self._answer, class_="nk-question nk-lines", aria_live="polite"),
                class_="nk-settings",
            ),
        ]

    def _still(self) -> tuple[Scene, str]:
        return self._scene(), f"{rules_words(self.game)} {self._words} {self._answer}".strip()
