"""The choices beside a board: who plays, who starts, your mark and the number of sticks."""

from collections.abc import Callable

from nimkit.games.errors import NimkitError
from nimkit.games.match import Match
from nimkit.games.tictactoe import OTHER, TicTacToe
from nimkit.pictures.html import Content
from nimkit.pictures.positions import MOST_STICKS
from nimkit.pictures.words import is_pile
from nimkit.solvers.outcomes import out_of_reach
from nimkit.strategies.expert import expert
from nimkit.strategies.perfect import perfect
from nimkit.widgets.controls import Controls
from nimkit.widgets.seats import name_in, strategies_on_offer, without_spoilers
from nimkit.widgets.table import Table

FEWEST_STICKS = 10


class Settings:
    """A new player takes over the game as it stands. Any other change starts a new one."""

    def __init__(self, table: Table, spoilers: bool, go_to: Callable[[Match], None]) -> None:
        self._table, self._spoilers, self._go_to = table, spoilers, go_to
        game, start = table.match.game, table.match.start
        if out_of_reach(game, start):
            table.near, table.far = (
                expert if each is perfect else each for each in (table.near, table.far)
            )
        offered = strategies_on_offer(game, start, [table.far, table.near])
        self._far = (offered if spoilers else without_spoilers(table.far)) | {
            "A second person": None
        }
        self._near = {"You": None} | (offered if spoilers else without_spoilers(table.near))
        self._label_seats()

    def draw(self, controls: Controls) -> Content:
        """The controls that make sense for this game and these players."""
        table, match = self._table, self._table.match
        near, far = table.labels
        parts = [controls.menu("Opponent", self._far, far, self._choose_far)]
        if table.near is not None or table.far is not None:
            starter = "Opponent" if table.far_starts else "You"
            parts += [
                controls.menu("Who starts", ["You", "Opponent"], starter, self._choose_starter)
            ]
        if mark := self._near_mark():
            parts += [controls.menu("Your mark", "XO", mark, self._choose_mark)]
        if is_pile(match.game, match.start):
            limits = {"min": min(FEWEST_STICKS, match.start), "max": MOST_STICKS}
            parts += [
                controls.field("Sticks", "number", match.start, self._choose_sticks, **limits)
            ]
        if self._spoilers:
            parts += [controls.menu("In your seat", self._near, near, self._choose_near)]
        return parts

    def _choose_far(self, name: str) -> None:
        self._table.far = self._far[name]
        self._reseated()

    def _choose_near(self, name: str) -> None:
        self._table.near = self._near[name]
        self._reseated()

    def _reseated(self) -> None:
        self._label_seats()
        self._go_to(self._table.match)

    def _label_seats(self) -> None:
        table = self._table
        table.labels = [name_in(self._near, table.near), name_in(self._far, table.far)]

    def _choose_starter(self, starter: str) -> None:
        mark = self._near_mark()
        self._table.far_starts = starter == "Opponent"
        if mark:
            self._choose_mark(mark)
        else:
            self._go_to(self._table.rewound(0))

    def _near_mark(self) -> str:
        """Your mark, where it can be chosen: only a plain, empty board can be made anew."""
        game = self._table.match.game
        if type(game) is not TicTacToe or self._table.match.start != game.start:
            return ""
        return OTHER[game.first_mark] if self._table.far_starts else game.first_mark

    def _choose_mark(self, mark: str) -> None:
        game = self._table.match.game
        assert isinstance(game, TicTacToe)
        first = OTHER[mark] if self._table.far_starts else mark
        self._go_to(Match(TicTacToe(game.size, game.k, first_mark=first, misere=game.misere)))

    def _choose_sticks(self, typed: str) -> None:
        digits = str(typed).strip()
        sticks = int(digits) if digits.isdecimal() and len(digits) < 9 else 0
        if not FEWEST_STICKS <= sticks <= MOST_STICKS:
            raise NimkitError(
                f"That pile will not do: choose from {FEWEST_STICKS} to {MOST_STICKS:,} sticks."
            )
        self._go_to(Match(self._table.match.game, sticks))
