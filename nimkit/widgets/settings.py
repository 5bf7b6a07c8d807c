"""The choices beside a board: who plays, who starts, your mark and the number of sticks."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nimkit.core.errors import NimkitError
from nimkit.core.game import Game, Move
from nimkit.core.inheritance import ask_optional
from nimkit.core.match import Match
from nimkit.core.strategy import Strategy, name_of
from nimkit.core.support.prose import shorten
from nimkit.drawing.boards import Look, look
from nimkit.drawing.html import Content
from nimkit.strategies.expert import expert
from nimkit.strategies.perfect import perfect
from nimkit.strategies.simple import random_move
from nimkit.widgets.board_state import BoardState
from nimkit.widgets.controls import Controls, note

Menu = dict[str, Strategy | None]  # None is a person


class Settings:
    """No choice loses a game in progress: one that needs a new game waits for Restart."""

    offers_sticks = True  # not where a slider of the notebook's chooses the game

    def __init__(self, table: BoardState, spoilers: bool, go_to: Callable[[Match], None]) -> None:
        self._board_state, self._spoilers, self._go_to = table, spoilers, go_to
        game, start = table.match.game, table.match.start
        self._start, self._far_starts = start, table.far_starts  # for the next game
        self._given, self._given_far_starts = table.match, table.far_starts
        own = ask_optional(game, "own_opponents") or []
        offered = _menu([table.far, table.near, expert, perfect, *own, random_move])
        self._far = (offered if spoilers else _without_spoilers(table.far)) | {
            "A second person": None
        }
        self._near = {"You": None} | (offered if spoilers else _without_spoilers(table.near))
        table.labels = [_name_in(self._near, table.near), _name_in(self._far, table.far)]

    def draw(self, controls: Controls) -> Content:
        """The controls that make sense for this game and these players."""
        table, match = self._board_state, self._board_state.match
        near, far = table.labels
        parts = [controls.menu("Opponent", self._far, far, partial(self._choose_players, near))]
        if table.near is not None or table.far is not None:
            starter = "Opponent" if self._far_starts else "You"
            parts += [
                controls.menu("Who starts", ["You", "Opponent"], starter, self._choose_starter)
            ]
        if mark := self._near_mark():
            marks = sorted(self._look.marks, reverse=True)
            parts += [controls.menu("Your mark", marks, mark, self._choose_mark)]
        if self.offers_sticks and self._look.most_sticks:
            limits = {"min": 1, "max": self._look.most_sticks}
            parts += [
                controls.field("Sticks", "number", self._start, self._choose_sticks, **limits)
            ]
        if self._spoilers:
            choose_near = partial(self._choose_players, far=far)
            parts += [controls.menu("In your seat", self._near, near, choose_near)]
        if (self._start, self._far_starts) != (match.start, table.far_starts):
            parts += [note("That is for the next game: press Restart to begin it.", "nk-why")]
        return parts

    @property
    def opening(self) -> tuple[Move, ...]:
        """The moves that the board was given, if there is a game to go on with after them."""
        given = self._given
        same = (self._start, self._far_starts) == (given.start, self._given_far_starts)
        return given.moves if same and not given.over else ()

    def restart(self) -> None:
        """Begin again from the opening, as the choices now stand."""
        self.new_game(self.opening)

    def new_game(self, moves: tuple[Move, ...] = ()) -> None:
        table, mark = self._board_state, self._near_mark()
        table.far_starts = self._far_starts
        self._go_to(Match(self._marked(mark), self._start, moves))

    def choices(self) -> list[Any]:
        """The choices that the game on the table is played with, for `choose`."""
        table = self._board_state
        pile = table.match.start if self._look.most_sticks else None
        return [*table.labels, table.far_starts, self._near_mark(), pile]

    def choose(self, near: str, far: str, far_starts: bool, mark: str, pile: int | None) -> Match:
        """Make all the choices at once, and give the match that they begin with."""
        table = self._board_state
        self._seat(near, far)
        table.far_starts = self._far_starts = far_starts
        self._start = table.match.start if pile is None else pile
        return Match(self._marked(mark), self._start)

    def _seat(self, near: str, far: str) -> None:
        """Seat the players of these names. A name that is on no menu changes nothing."""
        table = self._board_state
        table.near, table.far = self._near.get(near, table.near), self._far.get(far, table.far)
        table.labels = [_name_in(self._near, table.near), _name_in(self._far, table.far)]

    def seat_expert_for_perfect(self) -> None:
        table = self._board_state
        seats = zip((table.near, table.far), table.labels, strict=True)
        self._seat(*(name_of(expert) if seated is perfect else label for seated, label in seats))

    def _choose_players(self, near: str, far: str) -> None:
        self._seat(near, far)
        self._go_to(self._board_state.match)

    def _choose_starter(self, starter: str) -> None:
        self._far_starts = starter == "Opponent"
        self._restart_if_nothing_is_lost()

    def _restart_if_nothing_is_lost(self) -> None:
        if self._board_state.match.over or not self._board_state.undone():
            self.restart()

    @property
    def _look(self) -> Look:
        return look(self._board_state.match.game, self._board_state.match.start)

    def _near_mark(self) -> str:
        """Your mark, where it can be chosen."""
        return self._look.marks[self._board_state.near_seat - 1] if self._look.swapped() else ""

    def _marked(self, mark: str) -> Game:
        """The same game, with `mark` as yours."""
        swapped = self._look.swapped()
        return swapped if swapped and mark != self._near_mark() else self._board_state.match.game

    def _choose_mark(self, mark: str) -> None:
        self._go_to(Match(self._marked(mark), moves=self._board_state.match.moves))

    def _choose_sticks(self, typed: str) -> None:
        digits = str(typed).strip()
        sticks = int(digits) if digits.isdecimal() and len(digits) < 9 else 0
        most = self._look.most_sticks
        if not 1 <= sticks <= most:
            raise NimkitError(f"That pile will not do: choose from 1 to {most:,} sticks.")
        self._start = sticks
        self._restart_if_nothing_is_lost()


def _menu(strategies: list[Strategy | None]) -> Menu:
    """Each strategy once, under a name of its own."""
    menu: Menu = {}
    for strategy in strategies:
        if strategy is not None and not any(strategy is listed for listed in menu.values()):
            name = " ".join(shorten(name_of(strategy), 40).split())
            while name in menu:
                name += "′"
            menu[name] = strategy
    return menu


def _without_spoilers(opponent: Strategy | None) -> Menu:
    """Opponents under names that give nothing away."""
    strong = expert if opponent is None or opponent is random_move else opponent
    return {"The computer": strong, "The computer, guessing": random_move}


def _name_in(menu: Menu, strategy: Strategy | None) -> str:
    return next(name for name, listed in menu.items() if listed is strategy)
