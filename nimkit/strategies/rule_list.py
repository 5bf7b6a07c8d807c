"""A strategy that goes down a list of rules and uses the first that offers a move."""

import inspect
import re
from collections.abc import Iterable, Iterator
from typing import Any

from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game, Move
from nimkit.core.strategy import SEVERAL, Strategy, bind, is_built_in, name_of
from nimkit.core.support.prose import listing
from nimkit.core.validation import legal_moves, read_position


class Rules:
    """Play by the first rule that offers a move, or any legal move when none does.

    A rule is written like a strategy, but may return None or an empty list to pass.

    >>> from nimkit import TicTacToe, rules
    >>> eager = Rules([rules.win, rules.centre])
    >>> eager(TicTacToe(), "X........"), eager.why(TicTacToe(), "X........")
    ([4], 'Rule 2, centre.')
    """

    def __init__(self, rules: Iterable[Strategy], *, name: str = "Rules") -> None:
        if not isinstance(rules, Iterable) or isinstance(rules, str | set):
            raise NimkitError("Rules needs its rules in a list, as in Rules([first, second]).")
        self.parts, self.__name__ = tuple(rules), name
        for rule in self.parts:
            bind(Game(), rule, "rule")  # a faulty rule is refused now, not in the middle of a game

    def __call__(self, game: Game, position: Any) -> list[Move]:
        return self._first_offer(game, position)[1]

    def rule(self, game: Game, position: Any) -> Strategy | None:
        """The rule that decides here, or None if no rule offers a move."""
        number = self._first_offer(game, position)[0]
        return self.parts[number - 1] if number else None

    def why(self, game: Game, position: Any, move: Move = None) -> str:
        """The number and the name of the rule that decides here."""
        number = self._first_offer(game, position)[0]
        if not number:
            return "No rule applies, so any move will do."
        return f"Rule {number}, {_title(self.parts[number - 1])}."

    def without(self, *dropped: Strategy | str | int) -> "Rules":
        """A new list that lacks these rules, each given as itself, its name or its number."""
        labels = [(rule, name_of(rule), number) for number, rule in enumerate(self.parts, 1)]
        for each in dropped:
            if not any(each in label for label in labels):
                names = listing(map(name_of, self.parts))
                raise NimkitError(f"{brief(each)} is not one of the rules: choose from {names}.")
        return Rules(label[0] for label in labels if not any(each in label for each in dropped))

    def _first_offer(self, game: Game, typed: Any) -> tuple[int, list[Move]]:
        position = read_position(game, typed)
        legal = legal_moves(game, position)
        for number, rule in enumerate(self.parts if legal else (), 1):
            if inspect.isfunction(rule) and is_built_in(rule):
                offer = rule(game, position)
                if isinstance(offer, list):  # ours know the usual rules; a subclass may forbid more
                    offer = [move for move in offer if move in legal]
            else:
                offer = bind(game, rule, "rule")(position)
            if isinstance(offer, SEVERAL):
                if offer:
                    return number, list(offer)
            elif offer is not None:
                return number, [offer]
        return 0, list(legal)

    def __iter__(self) -> Iterator[Strategy]:
        return iter(self.parts)

    def __len__(self) -> int:
        return len(self.parts)

    def __getitem__(self, index: Any) -> Any:
        return list(self.parts)[index]

    def __repr__(self) -> str:
        return f"Rules([{', '.join(map(name_of, self.parts))}])"


def _title(rule: Strategy) -> str:
    """A rule of ours has its title before the colon in its docstring."""
    titled = is_built_in(rule) and re.match(r"([\w ]+):", rule.__doc__ or "")
    return titled[1].lower() if titled else name_of(rule).replace("_", " ")
