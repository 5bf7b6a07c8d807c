"""A strategy that goes down a list of rules and uses the first that offers a move."""

from collections.abc import Iterable, Iterator
from typing import Any

from nimkit.games.calling import bind, name_of
from nimkit.games.checks import legal_moves, read_position
from nimkit.games.game import Game, Move
from nimkit.pictures.prose import listing
from nimkit.strategies import rules
from nimkit.strategies.player import SEVERAL, Strategy
from nimkit.support.errors import NimkitError, brief


class Rules:
    """Play by the first rule that offers a move, or any legal move when none does.

    A rule is written like a strategy, but may return None or an empty list to pass.

    >>> from nimkit import TicTacToe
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
            if rule in EIGHT:  # ours know only the board, and a subclass may forbid some cells
                offer = [cell for cell in rule(game, position) if cell in legal]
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
    if rule in EIGHT and rule.__doc__:
        return rule.__doc__.partition(":")[0].lower()
    return name_of(rule).replace("_", " ")


EIGHT: list[Strategy] = [
    rules.win,
    rules.block,
    rules.fork,
    rules.block_fork,
    rules.centre,
    rules.opposite_corner,
    rules.empty_corner,
    rules.empty_side,
]
# It never loses from the empty board, but it is not perfect: see lesson 04.
newell_simon = Rules(EIGHT, name="newell_simon")
