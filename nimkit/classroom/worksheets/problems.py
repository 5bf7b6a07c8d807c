"""Problems for the worksheets. Each is drawn blank, and again with the solver's answers."""

from collections.abc import Callable
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from nimkit.core.game import Game, Position
from nimkit.core.searches.minimax import alphabeta, minimax
from nimkit.core.solver.solution import solve
from nimkit.core.support.prose import listing
from nimkit.drawing.boards import result_word, rules_words
from nimkit.drawing.boards.tictactoe import TicTacToeLook
from nimkit.drawing.maps import Tile, strip
from nimkit.drawing.scene import Scene, Text
from nimkit.drawing.trees.search_tree import SearchTree
from nimkit.drawing.trees.solved_tree import draw_blank, whole_solved_tree
from nimkit.games.number_tree import Chance, NumberTree
from nimkit.games.sticks import Sticks, period
from nimkit.games.tictactoe.game import TicTacToe
from nimkit.games.tictactoe.parsing import OTHER
from nimkit.games.tictactoe.threats import forks, threats

BOARD = TicTacToe()
PILES = 24
TAKES = [takes for size in (2, 3) for takes in combinations(range(1, 7), size)]
BACK_UP = (
    "MAX picks the largest value below, and MIN the smallest. Fill in every blank, then mark "
    "the line of best play."
)
CROSS_OUT = (
    "Search from left to right, and cut as soon as α {cuts} β. Fill in each node that you enter, "
    "and cross out every branch that you skip."
)
AVERAGE = (
    "A circle is a chance node. Its value is the average of those below it, each weighted by the "
    "probability on its branch."
)
TOSSES = [(0.5, 0.5), (0.9, 0.1), (0.25, 0.75), (0.2, 0.8), (0.6, 0.4)]


class Problem(NamedTuple):
    """What is asked, and the picture without and with its answers."""

    question: str
    blank: Scene
    solved: Scene


def sticks(random: Random) -> list[Problem]:
    """Two sets of rules, each with a pattern that shows at least twice on the strip."""
    games = [Sticks(PILES - 1, take, misere=misere) for take in TAKES for misere in (False, True)]
    clear = [game for game in games if period(game)[1] > 2 and sum(period(game)) * 2 <= PILES]
    return [_strip_problem(game, random) for game in random.sample(clear, 2)]


def playroom(random: Random) -> list[Problem]:
    """For children who have just played the 1, 2, 3 game. Nothing on the page gives it away."""
    game = Sticks(PILES - 1)
    solver = solve(game)
    wins = [pile for pile in range(5, PILES) if solver.value(pile) > 0]
    parts = {}
    for letter, pile in zip("abc", sorted(random.sample(wins, 3)), strict=True):
        asked = f"({letter}) It is your turn, with {pile} sticks. How many do you take?"
        parts[asked] = listing(solver.best_moves(pile))
    by_result = {solver.value(pile): pile for pile in random.sample(range(25, 45), 20)}
    for letter, far in zip("de", sorted(by_result.values()), strict=True):
        asked = f"({letter}) With {far} sticks, would you go first or second?"
        parts[asked] = "first" if solver.value(far) > 0 else "second"
    parts["(f) What do the losing piles have in common?"] = f"multiples of {period(game)[1]}"
    ask = (
        "Take 1, 2 or 3 sticks on your turn. Whoever takes the last stick wins. It is your turn: "
        "can you be sure to win? Write win or loss under each pile, starting with the small ones. "
        "Pile 0 is a loss, because the other player has just taken the last stick."
    )
    return [Problem(ask, *_strip_scenes(game, parts, 7))]


def _strip_problem(game: Sticks, random: Random) -> Problem:
    solver, cycle = solve(game), period(game)[1]
    choosy = [n for n in range(8, PILES) if len(solver.best_moves(n)) < len(game.take)]
    pile, far = random.choice(choosy), random.randrange(50, 200)
    parts = {
        f"(a) From {pile} sticks, how many should you take?": listing(solver.best_moves(pile)),
        "(b) The labels settle into a repeating block. How long is it?": str(cycle),
        f"(c) Is a pile of {far} a win or a loss?": result_word(solver.value(far)),
    }
    ask = "Label each pile win or loss for the player about to move, working up from 0."
    return Problem(f"{rules_words(game)} {ask}", *_strip_scenes(game, parts, 13))


def _strip_scenes(game: Sticks, parts: dict[str, str], columns: int) -> list[Scene]:
    """The piles to label and some questions, without and with their answers."""
    solver, scenes = solve(game), []
    words = {pile: result_word(solver.value(pile)) for pile in range(PILES)}
    for answered in (False, True):
        tiles = {n: Tile(n, word if answered or not n else "") for n, word in words.items()}
        scene = strip(tiles, columns, headed=False)
        scene.width = max(scene.width, 676)
        scene.shapes = [s for s in scene.shapes if not (isinstance(s, Text) and s.text == "?")]
        for asked, answer in parts.items():
            scene.height += 56
            scene.add(Text(4, scene.height - 14, asked, 16, anchor="start"))
            scene.add(
                Text(610, scene.height - 14, answer if answered else "_" * 12, 16, bold=answered)
            )
        scenes.append(scene)
    return scenes


def fork_boards(random: Random) -> list[Problem]:
    """Boards with a fork to find, and boards with one to prevent. None has a win on offer."""
    solver, used = solve(BOARD), set()

    def pick(is_worthwhile: Callable[[str], object]) -> str:
        while True:
            board = _played(random, random.randint(3, 5))
            quiet = BOARD.moves(board) and not any(threats(BOARD, board, mark) for mark in "XO")
            if quiet and BOARD.canonical_position(board) not in used and is_worthwhile(board):
                used.add(BOARD.canonical_position(board))
                return board

    def needs_care(board: str) -> bool:
        danger = forks(BOARD, board, OTHER[BOARD.turn(board)]) and solver.value(board) == 0
        return bool(danger) and len(solver.best_moves(board)) < len(BOARD.moves(board))

    to_find = [pick(lambda board: forks(BOARD, board)) for _ in range(6)]
    to_stop = [pick(needs_care) for _ in range(3)]
    return [
        _boards_problem(
            "A threat is a line with two of your marks and an empty cell, and a fork makes two "
            "threats at once. On each board, star every cell where the player to move can fork.",
            {board: forks(BOARD, board) for board in to_find},
        ),
        _boards_problem(
            "Here the other player is about to fork. Star every move that holds the draw.",
            {board: solver.best_moves(board) for board in to_stop},
        ),
    ]


def _boards_problem(question: str, answers: dict[str, list[int]]) -> Problem:
    scenes = []
    for answered in (False, True):
        scene = Scene(690, 240 * (len(answers) // 3))
        for at, (board, cells) in enumerate(answers.items()):
            x, y, look = 26 + 230 * (at % 3), 240 * (at // 3), TicTacToeLook(BOARD, board)
            picture = look.draw(grid := look.sized(58), {})
            starred = look.cells(cells) if answered else []
            picture.add(*(Text(*grid.middle(cell), "★", 30) for cell in starred))
            scene.place(picture, x, y + 32)
            scene.add(Text(x + grid.width / 2, y + 16, f"{BOARD.turn(board)} to move", 16))
        scenes.append(scene)
    return Problem(question, *scenes)


def minimax_trees(random: Random) -> list[Problem]:
    """Numbers where the one best move leads away from the largest leaf; then real boards."""
    while True:
        tree = NumberTree(nested := _random_tree(random, (3, 2, 2)))
        greedy = max(range(3), key=lambda child: max(map(max, nested[child])))
        if solve(tree).best_moves(()) != [greedy]:
            break
    while True:
        board = _played(random, 6)
        needs_thought = not threats(BOARD, board) and len(solve(BOARD).best_moves(board)) == 1
        if needs_thought and minimax(BOARD, board).visited > 11:
            break
    on_boards = (
        "For X, +1 is a win, 0 a draw and −1 a loss. Back them up, and circle X's best move."
    )
    return [_tree_problem(BACK_UP, tree, ()), _tree_problem(on_boards, BOARD, board)]


def alphabeta_trees(random: Random) -> list[Problem]:
    """Three trees, in each of which alpha-beta saves at least so many nodes."""
    problems, ask = [], CROSS_OUT.format(cuts="≥")
    for least, shape in [(2, (3, 3)), (3, (3, 2, 2)), (6, (2, 2, 2, 2))]:
        while True:
            game = NumberTree(_random_tree(random, shape))
            if minimax(game).visited - (search := alphabeta(game)).visited >= least:
                break
        tree = SearchTree(search, whole=True)
        solved = tree.draw(search.steps)
        solved.add_caption(tree.tally(search.steps), 16)
        problems.append(Problem(ask, _tree_problem("", game, ()).blank, solved))
        ask = "Do the same here."
    return problems


def expectimax_trees(random: Random) -> list[Problem]:
    """Three trees whose best move is missed by whoever ignores the probabilities."""

    def toss(shape: tuple[int, ...]) -> Chance:
        below = _random_tree(random, (2, *shape))
        return Chance(zip(random.choice(TOSSES), below, strict=True))

    def misleads(tosses: list[Chance]) -> bool:
        best = solve(NumberTree(tosses)).best_moves()
        fair = [Chance((1, below) for _, below in each.outcomes) for each in tosses]
        return len(best) == 1 and best[0] not in solve(NumberTree(fair)).best_moves()

    problems, ask = [], f"{AVERAGE} {BACK_UP}"
    for choices, shape in [(3, ()), (2, (2,)), (3, (2,))]:
        while not misleads(tosses := [toss(shape) for _ in range(choices)]):
            pass
        problems.append(_tree_problem(ask, NumberTree(tosses), ()))
        ask = "Do the same here."
    return problems


def _tree_problem(question: str, game: Game, position: Position) -> Problem:
    layout = whole_solved_tree(game, position)
    solved = layout.draw("")
    blank, _ = draw_blank(layout, [node for node in layout.nodes if node.over])
    return Problem(question, blank, solved)


def _random_tree(random: Random, shape: tuple[int, ...]) -> Any:
    leaves = random.sample(range(1, 21), 16)  # all different, so that no answer hangs on a tie

    def build(rest: tuple[int, ...]) -> Any:
        return [build(rest[1:]) for _ in range(rest[0])] if rest else leaves.pop()

    return build(shape)


def _played(random: Random, moves: int) -> str:
    board = BOARD.start
    for _ in range(moves):
        board = random.choice([*BOARD.moves(board).values()] or [board])
    return board
