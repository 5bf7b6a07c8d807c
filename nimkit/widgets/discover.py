"""`discover`: label the piles yourself, and fold the strip until a pattern shows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nimkit.backstage.answers import check_game
from nimkit.backstage.sharing import remembering
from nimkit.backstage.shortcuts import keeps
from nimkit.core.game import Game
from nimkit.games.sticks.stick_game import Sticks
from nimkit.looks import rules_words
from nimkit.pictures.maps import Tile, strip
from nimkit.referee.conjecture import check_conjecture
from nimkit.referee.feedback import Feedback
from nimkit.support.errors import NimkitError, TooBig, whole_number
from nimkit.support.html import Content, tag
from nimkit.support.prose import listing
from nimkit.support.scene import Scene
from nimkit.widgets.controls import Controls, note, picture, row, status
from nimkit.widgets.view import View

MOST_PILES, WIDEST, UNFOLDED = 120, 16, 11
ADJECTIVES = {"win": "winning", "loss": "losing"}
ENDINGS = ("wins", "loses")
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
        reached, reach = sorted(self.game.moves(pile).values()), f"from {pile} you can reach"
        if not reached:
            rule = f"under these rules whoever cannot move {ENDINGS[not self.game.misere]}"
            return "win" if self.game.misere else "loss", f"at {pile} you cannot move, and {rule}"
        if losing := [each for each in reached if self.marks.get(each) == "loss"]:
            return "win", f"{reach} {losing[0]}, which you marked losing"
        if unmarked := [each for each in reached if each not in self.marks]:
            return "", f"{reach} {listing(unmarked, 'and')}, which you have not marked"
        return "loss", f"{reach} only {listing(reached, 'and')}, which you marked winning"

    def _doubted(self) -> list[int]:
        return sorted(n for n, word in self.marks.items() if self._verdict(n)[0] not in ("", word))

    def _mark(self, word: str) -> None:
        pile = self._pile
        self.marks[pile] = word
        (follows, reason), doubted = self._verdict(pile), self._doubted()
        if not follows:
            self._words = f"Too soon to tell: {reason}."
        elif not doubted:
            self._words = f"{pile} is {ADJECTIVES[word]}: {reason}."
        elif pile not in doubted:
            self._words = f"That fits your marks: {reason}. But look again at {doubted[0]}."
        elif doubted[0] < pile:
            self._words = (
                f"That does not fit your marks: {reason}. Look again at {doubted[0]} first."
            )
        else:
            self._words = f"{pile} is not {ADJECTIVES[word]}: {reason}."
        due = doubted + [n for n in range(self.game.start + 1) if n not in self.marks]
        if not due:
            self._words += " All are right: now change the columns."
        elif pile not in doubted:
            self._pile = due[0]

    def _choose(self, pile: int) -> None:
        self._pile, self._words = pile, OPENING.replace("0", str(pile))
        if pile in self._doubted():
            self._words = f"Look again: {self._verdict(pile)[1]}."

    def _clear(self) -> None:
        self.marks.pop(self._pile, None)
        self._choose(self._pile)

    def _fold(self, typed: str) -> None:
        columns = self._columns = min(whole_number(typed, "Columns", least=2), WIDEST)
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
        scene, pile = self._scene(), self._pile
        spots = [
            controls.spot(scene, at, f"pile {at.key}", partial(self._choose, at.key), once=False)
            for at in scene.spots
        ]
        marking = [tag("span", f"Pile {pile} is", class_="nk-question")]
        for word, adjective in ADJECTIVES.items():
            mark, looks = partial(self._mark, word), f"nk-button nk-move nk-{word}"
            marking += [controls.button(adjective.title(), mark, once=False, class_=looks)]
        marking += [controls.button("Unmark", self._clear if pile in self.marks else None)]
        return [
            self._draw_rules(controls),
            status(self._words),
            self._alert(),
            row(marking, class_="nk-moves"),
            picture(scene, spots, class_="nk-centre"),
            note(f"{rules_words(self.game)} Mark each pile for the player about to move."),
            self._draw_conjecture(controls),
        ]

    def _draw_rules(self, controls: Controls) -> Content:
        take, misere, change = self.game.take, self.game.misere, self._change_rules
        takes, ending = ", ".join(map(str, take)), ENDINGS[misere]
        fold = controls.field("Columns", "range", self._columns, self._fold, min=2, max=WIDEST)
        return row(
            controls.field("You may take", "text", takes, lambda typed: change(typed, misere)),
            controls.menu("The last move", ENDINGS, ending, lambda to: change(take, to == "loses")),
            row(fold, tag("b", str(self._columns))),
        )

    def _draw_conjecture(self, controls: Controls) -> Content:
        formula = self._conjecture if isinstance(self._conjecture, str) else ""
        label, example = "Conjecture: n is losing when", "n > 15, then Enter"
        field = controls.field(label, "text", formula, self._guess, placeholder=example)
        answer = tag("span", self._answer, class_="nk-question nk-lines", aria_live="polite")
        return row(field, answer, class_="nk-settings")

    def _still(self) -> tuple[Scene, str]:
        return self._scene(), f"{rules_words(self.game)} {self._words} {self._answer}".strip()
