"""The games on which every lesson's functions are tried: seeded, and smallest first."""

from random import Random
from typing import Any

from nimkit.classroom.checks.number_trees import DEEPEST, WIDEST, trees
from nimkit.core.game import Game, Position
from nimkit.games.chomp import Chomp
from nimkit.games.nim import Nim
from nimkit.games.number_tree import NumberTree
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe.game import TicTacToe

Place = tuple[Game, Position]


class Halving(Game):
    """Two moves may lead to one position, and one position lies at many depths."""

    start = 12

    def moves(self, coins: int) -> dict[str, int]:
        return {"take one": coins - 1, "halve": coins // 2} if coins else {}

    def rules_in_words(self) -> str:
        return "Take one coin, or halve the pile, rounding down. Whoever cannot move loses."


class Graph(Game):
    """Scores of any size, in a game where two lines of play can meet."""

    start = "A"

    def __init__(self, nodes: dict[str, Any]) -> None:
        self._nodes = nodes

    def moves(self, node: str) -> dict[int, str]:
        return dict(enumerate(self._nodes[node])) if isinstance(self._nodes[node], str) else {}

    def score(self, node: str) -> Any:
        return self._nodes[node]

    def rules_in_words(self) -> str:
        return (
            "Each letter has the letters that it can move to, or else the score of a finished "
            "game, for the player to move."
        )


def graphs(how_many: int) -> list[Place]:
    """Games of up to 12 positions, each of which leads to some of the next three."""
    random, found = Random(0), []
    for number in range(how_many):
        letters, nodes = "ABCDEFGHIJKL"[: 7 + 6 * number // how_many], dict[str, Any]()
        for at, letter in enumerate(letters):
            later = letters[at + 1 : at + 4]
            if len(later) < 3 or (at > 1 and random.random() < 0.15):
                nodes[letter] = random.randint(-9, 9)
            else:
                nodes[letter] = "".join(random.sample(later, random.choice((2, 3))))
        reached = {"A"}
        for letter in letters:
            reached |= set(Graph(nodes).moves(letter).values()) if letter in reached else set()
        found.append(Graph({letter: nodes[letter] for letter in letters if letter in reached}))
    return _smallest_first([(game, game.start) for game in found])


def normal_places() -> list[Place]:
    """Positions of games in which whoever cannot move loses."""
    games: list[Game] = [
        Sticks(pile, take) for take in ((1, 2, 3), (1, 3, 4), (2, 5)) for pile in range(10)
    ]
    games += [Nim(1, 1), Nim(1, 2), Nim(0, 3), Nim(2, 3), Nim(1, 2, 3), Nim(WIDEST - 3)]
    games += [Sticks(DEEPEST, [1]), Chomp(2, 3), Sticks(3) + Sticks(4, (1, 2))]
    places = [(game, game.start) for game in games]
    places += [(game, pile) for game in (Sticks(8), Halving()) for pile in range(8)]
    return _smallest_first(places)


def win_or_lose_places() -> list[Place]:
    """Those, and positions of games that end in a draw, or in a win for whoever cannot move."""
    random, board, places = Random(0), TicTacToe(), normal_places()
    places += [(Sticks(pile, misere=True), pile) for pile in range(8)]
    places += [(Nim(2, 2, misere=True), (2, 2)), (board, "XOXXOOOXX"), (board, "XOXXOOOX.")]
    for marks in [4, 5, 6, 7, 8] * 8:
        position = board.start
        for _ in range(marks):
            position = random.choice([*board.moves(position).values()] or [position])
        places.append((board, position))
    return _smallest_first(places)


def places() -> list[Place]:
    """Those, and games with any numbers for scores."""
    scored = [(NumberTree(tree), ()) for tree in trees()]
    return _smallest_first([*win_or_lose_places(), *scored, *graphs(30)])


def _smallest_first(places: list[Place]) -> list[Place]:
    def nodes(game: Game, position: Position) -> int:
        return 1 + sum(nodes(game, after) for after in game.moves(position).values())

    return sorted(places, key=lambda place: nodes(*place))
