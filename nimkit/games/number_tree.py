"""The textbook's game: a tree with a number at each leaf."""

from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from math import inf
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, brief, is_number
from nimkit.core.game import Game, Move
from nimkit.core.inheritance import for_these_rules, same_rules
from nimkit.core.support.prose import probability_words
from nimkit.core.validation import exact, find_move

Path = tuple[Any, ...]
DEEPEST = 2_000


class Chance:
    """A node of a `NumberTree` where dice choose: probabilities, each with its subtree.

    Whole numbers may stand for the probabilities, as weights. A `Chance` takes no turn.

    >>> from nimkit import minimax
    >>> minimax(NumberTree([Chance([(0.9, 2), (0.1, [3, 4])]), 1])).value
    Fraction(21, 10)
    """

    def __init__(self, outcomes: Iterable[tuple[float, Any]]) -> None:
        pairs = list(outcomes) if isinstance(outcomes, Iterable) else []
        if not pairs or not all(isinstance(p, tuple | list) and len(p) == 2 for p in pairs):
            raise NimkitError(
                f"Chance was given {brief(outcomes)}: give it a list of (probability, subtree) "
                "pairs, as in Chance([(0.9, 2), (0.1, [3, 4])])."
            )
        self.outcomes = [(weight, subtree) for weight, subtree in pairs]
        given = [weight for weight, _ in pairs]
        sound = all(is_number(each) and 0 <= each < inf for each in given) and any(given)
        if not sound or (sum(map(exact, given)) != 1 and any(each % 1 for each in given)):
            raise NimkitError(
                f"A Chance has the probabilities {brief(given)}: give numbers from 0 to 1 that add "
                "up to 1, such as 1/3 and 2/3."
            )

    def __repr__(self) -> str:
        """As it is typed, so that a board's line of code runs."""
        pairs = (f"({weight}, {subtree!r})" for weight, subtree in self.outcomes)
        return f"nk.Chance([{', '.join(pairs)}])"


class NumberTree(Game):
    """A game written as nested lists or dicts, whose leaves are payoffs to the first player.

    A dict's keys name its nodes. A move is a key or an index, and a position is the tuple of
    moves that leads to it. Lists and dicts alternate between MAX and MIN, and a `Chance` may
    stand anywhere.

    >>> tree = NumberTree({"B": {"b1": 3, "b2": 12}, "C": [2, 4]})
    >>> tree.moves(("C",))
    {0: ('C', 0), 1: ('C', 1)}
    >>> tree.score(("B", "b2"))
    12
    """

    start: Path = ()

    def __init__(self, tree: Any) -> None:
        self._leaves: dict[Path, float] = {}
        self._branches: dict[Path, list[Move]] = {}
        self.named: set[Path] = set()  # the nodes that were written as dicts
        self._weights: dict[Path, dict[Move, Fraction]] = {}
        self._choices: dict[Path, int] = {}  # how many the players have made on the way there
        waiting: list[tuple[Path, Any, int]] = [((), tree, 0)]
        while waiting:
            path, node, self._choices[path] = waiting.pop()
            if is_number(node):
                self._leaves[path] = node
                continue
            if len(path) > DEEPEST:
                raise TooBig(f"The tree is too deep: nest its lists at most {DEEPEST:,} deep.")
            if isinstance(node, Mapping):
                self.named.add(path)
            if is_chance := isinstance(node, Chance):
                self._weights[path] = dict(enumerate(exact(each) for each, _ in node.outcomes))
                node = [subtree for _, subtree in node.outcomes]
            children, choices = _children(node), self._choices[path] + (not is_chance)
            self._branches[path] = list(children)
            waiting += [((*path, move), child, choices) for move, child in children.items()]
        self._largest = max(map(abs, self._leaves.values())) or 1

    @property
    def best_score(self) -> float:  # type: ignore[override]
        return self._largest

    def moves(self, position: Path) -> dict[Move, Path]:
        return {move: (*position, move) for move in self._branches.get(position, ())}

    def turn(self, position: Path) -> str:
        """MAX or MIN. At a `Chance` it is whoever chooses next."""
        return "MIN" if self._choices.get(position, len(position)) % 2 else "MAX"

    def chances(self, position: Path) -> dict[Move, Fraction] | None:
        return dict(self._weights.get(position, ())) or None

    @property
    def _alternates(self) -> bool:
        return not self._weights and same_rules(self, NumberTree, "turn", "chances")

    @property
    def _has_dice(self) -> bool:
        return bool(self._weights) or not same_rules(self, NumberTree, "chances")

    def score(self, position: Path) -> float:
        if position in self._branches:
            raise NimkitError("Only a finished game has a score: ask for its moves first.")
        payoff = self._leaves[position]
        return -payoff if self.turn(position) == "MIN" else payoff

    @for_these_rules
    def parse(self, typed: Any) -> Path:
        if isinstance(typed, str) and typed not in self._branches.get((), ()):
            typed = [each.strip("'\"") for each in typed.strip(" ()[]").replace(",", " ").split()]
        path: Path = ()
        for step in typed if isinstance(typed, Iterable) and type(typed) is not str else [typed]:
            moves = self._branches.get(path, [])
            if not (found := find_move(moves, step) or [m for m in moves if str(m) == step]):
                raise NimkitError(
                    f"The tree has no node at {brief((*path, step))}: give the names or the "
                    "child indices from the root, counting from 0."
                )
            path += (found[0],)
        return path

    def position_text(self, position: Path) -> str:
        """What is left of the tree, as nested lists."""
        return self._written(position, 3)

    def _written(self, path: Path, levels: int) -> str:
        if path in self._leaves:
            return str(self._leaves[path])
        if not levels or path not in self._branches:  # a subclass may add moves
            return "[...]"
        below = {move: self._written((*path, move), levels - 1) for move in self._branches[path]}
        if weights := self._weights.get(path):
            pairs = (f"({probability_words(weights[move])}, {below[move]})" for move in below)
            return f"Chance([{', '.join(pairs)}])"
        if path in self.named:
            return f"{{{', '.join(f'{name}: {text}' for name, text in below.items())}}}"
        return f"[{', '.join(below.values())}]"


def _children(node: Any) -> dict[Move, Any]:
    is_a_list = isinstance(node, Iterable) and not isinstance(node, str | Set)
    children = dict(node if isinstance(node, Mapping) else enumerate(node if is_a_list else ()))
    if not children:
        raise NimkitError(
            f"The tree holds {brief(node)}: use only numbers, and dicts or lists that are not "
            'empty, as in [[3, 12], [2, 4]] or {"B": [3, 12], "C": [2, 4]}.'
        )
    return children
