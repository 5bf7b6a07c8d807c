"""`discover`: label the positions yourself, and fold the strip until a pattern shows."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, brief, whole_number
from nimkit.core.game import Game
from nimkit.core.game_check import check_rules
from nimkit.core.inheritance import same_rules
from nimkit.core.solver.game_values import Solved
from nimkit.core.solver.loops import loop_error
from nimkit.core.support.prose import count, listing
from nimkit.core.support.tool_cache import caching
from nimkit.core.turns import Turns
from nimkit.core.validation import final_score, legal_moves, read_position
from nimkit.drawing.boards import look, result_word, rules_words
from nimkit.drawing.html import Content, tag
from nimkit.drawing.maps import Tile, strip
from nimkit.drawing.scene import Scene
from nimkit.games.sticks import Sticks
from nimkit.referee.conjecture import check_conjecture
from nimkit.referee.feedback import Feedback
from nimkit.widgets.controls import Controls, frame, note, row, status
from nimkit.widgets.view import View

MOST_PILES, WIDEST, UNFOLDED = 120, 16, 11
ADJECTIVES = {"win": "winning", "draw": "drawn", "loss": "losing"}
ENDINGS = ("wins", "loses")
NARROW = 560  # a strip of so few pixels has the conjecture beside it


def discover(
    game: Game,
    conjecture: Callable[[int], Any] | str | None = None,
    *,
    marks: Mapping[int, str] | None = None,
) -> "Discovery":
    """A strip of positions to mark winning or losing, for any game played on whole numbers.

    A mark is judged only by your marks on the positions after it, so nothing is given away. A
    `conjecture` is a function of n that is True for the losing ones; it can also be typed into
    the widget, or given to its `.test`. `marks` are some to begin with, as in {0: "loss"}.

    >>> discover(Sticks(12)).test(lambda n: n == 0)
    Not yet. The smallest counterexample is 4: your conjecture calls it winning, but it is losing.
    """
    return Discovery(game, _end_first(game), conjecture, marks or {})


def _is_sticks(game: Game) -> bool:
    return same_rules(game, Sticks)


def _end_first(game: Game) -> list[int]:
    """The positions to mark, each after all that it can lead to."""
    positions = [start := read_position(game)]
    too_many = f"That is too many positions to mark (the most is {MOST_PILES + 1})"
    if _is_sticks(game):
        if start > MOST_PILES:
            raise TooBig(f"That is too many piles to mark: use Sticks({MOST_PILES}) or fewer.")
        return list(range(start + 1))
    turns = Turns(game)
    for position in positions:
        moves = legal_moves(game, position)
        turns.insist_on_alternation(position, moves, "Labelling positions in this way needs")
        if type(position) is not int:
            raise NimkitError(
                f"discover needs positions that are whole numbers, but {type(game).__name__} has "
                f"{brief(position)}: give it a game such as nk.Sticks(21), or try nk.explore."
            )
        positions += {*moves.values()} - {*positions}
        if len(positions) > MOST_PILES + 1:
            raise TooBig(f"{too_many}: start nearer to the end.")
    solved = Solved(game, start, "Listing the positions")
    if solved.loop:
        cure = "so no position there can be marked first: use nk.plot_positions(game) instead"
        raise loop_error(game, solved.loop, cure)
    return list(solved.end_first)


class Discovery(View):
    """What `discover` shows. `.game` has the rules in force, and `.marks` your labels."""

    def __init__(self, game: Game, numbers: list[int], conjecture: Any, marks: Any) -> None:
        super().__init__()
        self.game: Any = game
        self._numbers, self._conjecture, self._columns = numbers, conjecture, UNFOLDED
        self._noun = "pile" if look(game, numbers[0]).most_sticks else "position"
        # Numbers that lie far apart stand side by side, and so have no pattern to fold.
        self._folds = max(numbers) - min(numbers) <= MOST_PILES
        ends = [n for n in numbers if not legal_moves(game, n)]
        draws = any(final_score(game, n) == 0 for n in ends)
        self._choices = [word for word in ADJECTIVES if draws or word != "draw"]
        self._marks: dict[Any, dict[int, str]] = {}  # by rules, so changing them loses nothing
        if not isinstance(marks, Mapping) or not all(
            n in numbers and word in self._choices for n, word in marks.items()
        ):
            example = {numbers[0]: "loss"}
            raise NimkitError(f"marks must be like {example} in this game, not {brief(marks)}.")
        self.marks.update(marks)
        self._chosen, self._words = numbers[0], ""
        self._choose([*self._unmarked(), *numbers][0])
        self._judge_conjecture()
        self._begin(repr(game))

    @property
    def marks(self) -> dict[int, str]:
        """Each marked position, with "win", "draw" or "loss"."""
        return self._marks.setdefault(self._rules, {})

    @property
    def _rules(self) -> tuple[tuple[int, ...], bool]:
        """The rules that the view can change. Only the stick game has any."""
        return (self.game.take, self.game.misere) if _is_sticks(self.game) else ((), False)

    def test(self, conjecture: Callable[[int], Any] | str) -> Feedback:
        """The smallest counterexample to `conjecture`, under the rules now in force."""
        among = () if _is_sticks(self.game) else self._numbers
        with caching():
            return check_conjecture(self.game, conjecture, among=among)

    def _progress(self) -> Any:
        marks = [[*rules, list(labels.items())] for rules, labels in self._marks.items()]
        typed = self._conjecture if isinstance(self._conjecture, str) else None
        return [marks, *self._rules, self._columns, typed]

    def _summary(self, progress: Any) -> str:
        return f"{count(sum(len(labels) for *_, labels in progress[0]), self._noun)} marked"

    def _work(self) -> Any:
        marks, *_, typed = self._progress()
        return [labels for *_, labels in marks if labels], typed

    def _restore(self, progress: Any) -> None:
        marks, take, misere, self._columns, typed = progress
        self._marks = {
            (tuple(takes), loses): {n: word for n, word in labels if n in self._numbers}
            for takes, loses, labels in marks
        }
        if not callable(self._conjecture) or typed:
            self._conjecture = typed
        self._change_rules(take, misere)

    def _verdict(self, number: int, marks: dict[int, str]) -> tuple[str, str]:
        """What these `marks` on later positions make of this one ("" if too few), and why."""
        reached = sorted(set(legal_moves(self.game, number).values()))
        reach, marked = f"from {number} you can reach", marks.get
        if not reached:
            word = result_word(final_score(self.game, number))
            fate = {"win": "wins", "draw": "draws", "loss": "loses"}[word]
            rule = "whoever cannot move" if _is_sticks(self.game) else "whoever is left there"
            return word, f"at {number} you cannot move, and under these rules {rule} {fate}"
        if losing := [each for each in reached if marked(each) == "loss"]:
            return "win", f"{reach} {losing[0]}, which you marked losing"
        if unmarked := [each for each in reached if each not in self.marks]:
            return "", f"{reach} {listing(unmarked, 'and')}, which you have not marked"
        if unsure := [each for each in reached if not marked(each)]:
            return "", f"{reach} {listing(unsure, 'and')}, where your marks are not proved yet"
        if drawn := [each for each in reached if marked(each) == "draw"]:
            return "draw", f"{reach} {drawn[0]}, which you marked drawn, but none marked losing"
        return "loss", f"{reach} only {listing(reached, 'and')}, which you marked winning"

    def _verified(self) -> dict[int, str]:
        """The marks that follow from the end of the game. Only these can prove anything."""
        verified: dict[int, str] = {}
        for n in self._numbers:
            if n in self.marks and self._verdict(n, verified)[0] == self.marks[n]:
                verified[n] = self.marks[n]
        return verified

    def _doubted(self) -> list[int]:
        """Those that the verified marks prove wrong."""
        verified = self._verified()
        others = [n for n in self._numbers if n in self.marks and n not in verified]
        return [n for n in others if self._verdict(n, verified)[0]]

    def _unmarked(self) -> list[int]:
        return [n for n in self._numbers if n not in self.marks]

    def _mark(self, word: str) -> None:
        number = self._chosen
        self.marks[number] = word
        (follows, reason), doubted = self._verdict(number, self._verified()), self._doubted()
        by_all_marks, clash = self._verdict(number, self.marks)
        if follows:
            self._words = (
                f"{number} is {'' if follows == word else 'not '}{ADJECTIVES[word]}: {reason}."
            )
        elif by_all_marks not in ("", word):
            which = "both" if by_all_marks == "win" else "all"
            self._words = f"These marks cannot {which} be right: {clash}."
        else:
            self._words = f"Too soon to tell: {reason}."
        if doubted and doubted[0] != number:
            self._words += f" Look again at {doubted[0]}."
        due = doubted + self._unmarked()
        if not due:
            self._words += f" All are right{': now change the columns' if self._folds else ''}."
        elif number not in doubted:
            self._chosen = due[0]

    def _choose(self, number: int) -> None:
        choices = listing(ADJECTIVES[word] for word in self._choices)
        self._chosen = number
        self._words = f"Is {self._noun} {number} {choices} for the player about to move?"
        if number in self._doubted():
            self._words = f"Look again: {self._verdict(number, self._verified())[1]}."

    def _clear(self) -> None:
        self.marks.pop(self._chosen, None)
        self._choose(self._chosen)

    def _fold(self, typed: str) -> None:
        columns = self._columns = min(whole_number(typed, "Columns", least=2), WIDEST)
        self._words = f"Folded into {columns} columns."
        filled = len(self._numbers) >= 2 * columns and not self._unmarked() + self._doubted()
        kinds = {(n % columns, word) for n, word in self.marks.items()}
        if filled and len(kinds) == len(dict(kinds)):
            alike = listing(f"all {ADJECTIVES[word]}" for word in self._choices)
            self._words += f" Now each column is {alike}!"

    def _change_rules(self, take: Any, misere: bool) -> None:
        if _is_sticks(self.game):
            self.game = Sticks(self.game.start, take, misere=misere)
        self._choose([*self._unmarked(), *self._numbers][0])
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
        doubted, numbers, marks = self._doubted(), sorted(self._numbers), self.marks
        tiles = {
            n if self._folds else rank: Tile(n, marks.get(n, ""), n in doubted, n == self._chosen)
            for rank, n in enumerate(numbers)
        }
        scene = strip(tiles, self._columns, headed=False, noun=self._noun)
        span = f"{self._noun.title()}s {numbers[0]} to {numbers[-1]}"
        scene.alt = f"{span} in rows of {self._columns}, {len(marks)} marked."
        return scene

    def _draw(self, controls: Controls) -> Content:
        scene, chosen = self._scene(), self._chosen
        spots = [
            controls.spot(scene, at, f"pile {at.key}", partial(self._choose, at.key), once=False)
            for at in scene.spots
        ]
        marking = [tag("span", f"{self._noun.title()} {chosen} is", class_="nk-question")]
        for word in self._choices:
            mark, looks = partial(self._mark, word), f"nk-button nk-move nk-{word}"
            marking += [controls.button(ADJECTIVES[word].title(), mark, once=False, class_=looks)]
        marking += [controls.button("Unmark", self._clear if chosen in self.marks else None)]
        fold = controls.field("Columns", "range", self._columns, self._fold, min=2, max=WIDEST)
        in_view = [at for at in scene.spots if at.key == chosen]
        guessing = [
            self._draw_conjecture(controls),
            self._draw_rules(controls) if _is_sticks(self.game) else note(rules_words(self.game)),
        ]
        page = [
            self._with_offer(status(self._words), controls),
            self._alert(check_rules(self.game)),
            row(
                row(marking),
                row(fold, tag("b", str(self._columns))) if self._folds else None,
                class_="nk-apart",
            ),
            tag(
                "div",
                frame(scene, "The strip", spots, in_view=in_view),
                tag("div", guessing, class_="nk-stack"),
                class_="nk-stack nk-beside" if scene.width <= NARROW else "nk-stack",
            ),
        ]
        return tag("div", page, class_="nk-stack nk-discover")

    def _draw_rules(self, controls: Controls) -> Content:
        (take, misere), change = self._rules, self._change_rules
        takes, ending = ", ".join(map(str, take)), ENDINGS[misere]
        return row(
            controls.field("You may take", "text", takes, lambda typed: change(typed, misere)),
            controls.menu("The last move", ENDINGS, ending, lambda to: change(take, to == "loses")),
            tag("span", rules_words(self.game), class_="nk-note"),
        )

    def _draw_conjecture(self, controls: Controls) -> Content:
        formula = self._conjecture if isinstance(self._conjecture, str) else ""
        label, example = "Conjecture: n is losing when", "n > 15, then Enter"
        field = controls.field(label, "text", formula, self._guess, placeholder=example)
        answer = tag("span", self._answer, class_="nk-question nk-lines", aria_live="polite")
        return row(field, answer, class_="nk-settings")

    def _still(self) -> tuple[Scene, str]:
        return self._scene(), f"{rules_words(self.game)} {self._words} {self._answer}".strip()
