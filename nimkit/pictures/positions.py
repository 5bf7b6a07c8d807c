"""The picture of a position in any game. One with no picture of its own is shown as text."""

from nimkit.games.checks import legal_moves
from nimkit.games.game import Game, Move, Position, keeps_rules
from nimkit.games.nim import Nim
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe import TicTacToe
from nimkit.pictures import grid, heaps
from nimkit.pictures.prose import shorten
from nimkit.pictures.scene import Box, Scene, Spot, Text, text_width
from nimkit.pictures.words import is_board, is_heaps, is_number_tree, is_pile, position_words
from nimkit.solvers.outcomes import Outcome
from nimkit.support.errors import TooBig

MOST_STICKS = 1_000
MOST_IN_HEAPS = 150
MOST_BUTTONS = 400


def small_picture(game: Game, position: Position, before: Position = None) -> Scene:
    """A position for a tree or a strip. `before` lets it show what the last move changed."""
    if isinstance(game, TicTacToe) and is_board(game, position):
        return grid.small_grid(game, position, _fresh_cell(position, before))
    if is_pile(game, position):
        return heaps.small_pile(position)
    if is_heaps(game, position) and len(position) <= 8:
        return heaps.small_heaps(position)
    return text_card(game, position, 14, most=(8, 28))


def node_picture(game: Game, position: Position, before: Position, tight: bool) -> Scene:
    """A position in a tree. A `tight` tree shows a pile as its number alone."""
    if is_number_tree(game):
        return Scene(0, 0)  # as in the textbook, a node is only its value
    if tight and is_pile(game, position):
        return text_card(game, position, 14, margin=4)
    return small_picture(game, position, before)


def large_picture(
    game: Game, positions: tuple[Position, ...], hints: dict[Move, Outcome] | None = None
) -> Scene:
    """The last of a match's `positions`, to play on. Its spots' keys are moves."""
    first, before, position = positions[0], positions[-2:][0], positions[-1]
    refuse_if_too_big_to_draw(game, position)
    if all(is_pile(game, each) for each in (first, before, position)):
        return heaps.large_pile(position, before, first)
    if isinstance(game, TicTacToe) and is_board(game, position):
        clickable, fresh = _moves_are_cells(game, positions), _fresh_cell(position, before)
        scene = grid.large_grid(game, position, fresh, hints if clickable and hints else {})
    elif all(is_heaps(game, each) for each in (first, before, position)):
        clickable = keeps_rules(game, Nim)
        scene = heaps.large_heaps(position, before, first, hints if clickable else None)
    else:
        return text_card(game, position, 30, most=(24, 60), margin=24)
    if not clickable:  # under new rules a click on the picture has no certain meaning
        scene.shapes = [shape for shape in scene.shapes if not isinstance(shape, Spot)]
    return scene


def buttons_for(game: Game, position: Position) -> list[Move]:
    """The moves to give buttons. A pile keeps the same few as it shrinks, so that none jumps."""
    if isinstance(game, Sticks) and keeps_rules(game, Sticks) and len(game.take) <= 12:
        return list(game.take)
    moves = list(legal_moves(game, position))
    if len(moves) > MOST_BUTTONS:
        raise TooBig(f"A board has room for {MOST_BUTTONS} moves: start from a smaller position.")
    return moves


def refuse_if_too_big_to_draw(game: Game, position: Position) -> None:
    """A board has room for only so many sticks."""
    pile, several = is_pile(game, position), is_heaps(game, position)
    if (pile and position > MOST_STICKS) or (
        several and sum(position) + len(position) > MOST_IN_HEAPS + 10
    ):
        raise TooBig(
            f"A board has room for {MOST_STICKS if pile else MOST_IN_HEAPS:,} sticks: "
            "start with fewer, or ask nk.solve(game) who wins."
        )


def text_card(
    game: Game, position: Position, size: float, most: tuple[int, int] = (1, 28), margin: float = 8
) -> Scene:
    """The game's own text for a position, cut to `most` lines and letters."""
    lines = str(game.position_text(position)).expandtabs().splitlines() or [""]
    if len(lines) > most[0]:
        lines[most[0] - 1 :] = ["…"]
    lines = [shorten(line, most[1]) for line in lines]
    longest = max(map(len, lines))
    # Text of several lines is usually a diagram, so its letters stand in columns.
    pitch = max((text_width(letter, size) for letter in "".join(lines)), default=0)
    inner = pitch * longest if len(lines) > 1 else text_width(lines[0], size, True)
    width, height = max(inner, size) + 2 * margin, size * 1.25 * len(lines) + 1.5 * margin
    scene = Scene(width, height, position_words(game, position))
    scene.add(Box(1, 1, width - 2, height - 2, "paper", "soft", 1, size * 0.4))
    if len(lines) == 1:
        scene.add(Text(width / 2, height / 2, lines[0], size, bold=True))
        return scene
    for row, line in enumerate(lines):
        y = 0.75 * margin + size * 1.25 * (row + 0.5)
        letters = [(at, letter) for at, letter in enumerate(line) if letter != " "]
        scene.add(*(Text(margin + pitch * (at + 0.5), y, letter, size) for at, letter in letters))
    return scene


def mover_name(game: Game, position: Position) -> str:
    """The mark of the player to move, in a game that has marks."""
    return game.turn(position) if isinstance(game, TicTacToe) and is_board(game, position) else ""


def _fresh_cell(board: str, before: Position) -> int | None:
    if not isinstance(before, str) or len(before) != len(board):
        return None
    changed = [cell for cell, mark in enumerate(board) if mark != before[cell] and mark != "."]
    return changed[0] if len(changed) == 1 else None


def _moves_are_cells(game: TicTacToe, positions: tuple[Position, ...]) -> bool:
    """Does each move mark the cell of its number? With gravity, say, a move may be a column."""
    return keeps_rules(game, TicTacToe) or all(
        type(move) is int and is_board(game, after) and _fresh_cell(after, position) == move
        for position in (positions[0], positions[-1])
        for move, after in game.moves(position).items()
    )
