"""Positions, moves and rules in words."""

from typing import Any

from nimkit.games.game import Game, Move, Position, keeps_rules, overrides
from nimkit.games.nim import Nim
from nimkit.games.number_tree import NumberTree
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe import TicTacToe
from nimkit.pictures.prose import listing, shorten
from nimkit.support.errors import brief

VERBS = {
    "take": {"take": "take", "took": "took", "taking": "taking"},
    "play": {"take": "play", "took": "played", "taking": "playing"},
}


def is_pile(game: Game, position: Position) -> bool:
    """Is this a plain number of sticks? A subclass may have positions of its own kind."""
    return _looks_like(game, Sticks) and type(position) is int and position >= 0


def is_heaps(game: Game, position: Position) -> bool:
    """Is this a plain tuple of Nim heaps?"""
    plain = type(position) is tuple and all(type(heap) is int and heap >= 0 for heap in position)
    return _looks_like(game, Nim) and plain and len(position) > 0


def is_board(game: Game, position: Position) -> bool:
    """Is this a plain board of X, O and dots?"""
    return (
        isinstance(game, TicTacToe)
        and _looks_like(game, TicTacToe)
        and isinstance(position, str)
        and len(position) == len(game.start)
        and not position.strip("XO.")
    )


def is_number_tree(game: Game) -> bool:
    """Are this game's values payoffs, rather than wins and losses?"""
    return _looks_like(game, NumberTree)


def _looks_like(game: Game, parent: type[Game]) -> bool:
    return isinstance(game, parent) and not overrides(game, parent, "position_text")


def position_words(game: Game, position: Position) -> str:
    """A position on one line.

    >>> position_words(TicTacToe(), "X...O....")
    'X../.O./...'
    """
    if isinstance(game, TicTacToe) and is_board(game, position):
        return "/".join(board_rows(game, position))
    return shorten(" / ".join(str(game.position_text(position)).splitlines()), 80)


def board_rows(game: TicTacToe, board: str) -> list[str]:
    """The rows of a board, layer after layer."""
    columns = game.shape[-1]
    return [board[first : first + columns] for first in range(0, len(board), columns)]


def move_words(game: Game, position: Position, move: Move, form: str = "take") -> str:
    """A move as a phrase, in the `form` of "take", "took" or "taking".

    >>> move_words(Sticks(), 10, 2, "took"), move_words(TicTacToe(), ".........", 4)
    ('took 2', 'play cell 4')
    """
    verb, what = _verb_and_object(game, position, move)
    return f"{VERBS[verb][form]} {what}"


def move_name(game: Game, position: Position, move: Move) -> str:
    """What a move's button says: "Take 2", "Cell 4", or the move as the game wrote it."""
    verb, what = _verb_and_object(game, position, move)
    if verb == "take":
        return f"Take {what}"
    return what.capitalize() if what == f"cell {move}" else str(move)


def move_label(game: Game, position: Position, move: Move, tight: bool = False) -> str:
    """What stands on a branch of a tree: "take 2", "cell 4", or the move as the game wrote it."""
    if is_number_tree(game):
        return f"[{move}]"
    if type(move) is int and not tight:
        return move_name(game, position, move).lower()
    return shorten(str(move), 18)


def _verb_and_object(game: Game, position: Position, move: Move) -> tuple[str, str]:
    if type(move) is int and is_pile(game, position):
        return "take", str(move)
    if type(move) is int and is_board(game, position):
        return "play", f"cell {move}"
    if is_heaps(game, position) and heap_taken(game, position, move):
        return "take", f"{move[1]} from heap {move[0]}"
    return "play", f"“{shorten(move, 40)}”" if isinstance(move, str) else shorten(str(move), 40)


def heap_taken(game: Game, heaps: Position, move: Move) -> bool:
    """Does `move` mean what it does in plain Nim? New rules may give a pair a new meaning."""
    if not (type(move) is tuple and len(move) == 2 and all(type(each) is int for each in move)):
        return False
    after = tuple(size - move[1] * (heap == move[0]) for heap, size in enumerate(heaps))
    return not overrides(game, Nim, "moves") or game.moves(heaps).get(move) == after


def rules_words(game: Game) -> str:
    """The rules of a built-in game in a sentence or two; nothing for any other game."""
    if isinstance(game, Sticks) and keeps_rules(game, Sticks):
        who = "takes the last stick" if 1 in game.take else "makes the last possible move"
        return f"Take {listing(game.take)}. Whoever {who} {'loses' if game.misere else 'wins'}."
    if isinstance(game, Nim) and keeps_rules(game, Nim):
        ending = f"Whoever takes the last stick {'loses' if game.misere else 'wins'}."
        return f"Take any number from one heap. {ending}"
    if isinstance(game, TicTacToe) and keeps_rules(game, TicTacToe):
        layers = ", within a layer or through the layers," * (len(game.shape) == 3)
        return f"The first with {game.k} in a row{layers} {'loses' if game.misere else 'wins'}."
    return ""


def contract_words(game: Game, position: Position) -> str:
    """What a strategy is given in this game, and what it must give back."""
    if is_pile(game, position):
        return "In this game a position is the number of sticks left."
    kind = f"of the type {type(position).__name__}"
    if is_board(game, position):
        kind = f"one string of {len(position)} letters, row by row, with . for an empty cell"
    elif is_heaps(game, position):
        kind = "a tuple of heap sizes, which cannot be changed (list(...) makes a copy that can)"
    examples = [f", and a move looks like {brief(move)}" for move in game.moves(position)][:1]
    return f"In this game a position is {kind}{''.join(examples)}."


def why_illegal(game: Game, position: Position, move: Any) -> str | None:
    """What this game's rules have against `move`, if there is more to say than "not legal"."""
    if is_pile(game, position) and type(move) is int:
        if move == 0:
            return "but taking 0 sticks is not a move"
        if move > position:
            return f"but the pile holds only {position}"
    if isinstance(game, TicTacToe) and is_board(game, position):
        if type(move) is int and 0 <= move < len(position) and position[move] != ".":
            return f"but cell {move} is occupied by {position[move]}"
        if isinstance(move, tuple) and len(move) == 2 == len(game.shape):
            formula = f"{game.shape[-1]} * row + column"
            return f"a row and a column, but a move is one cell number, {formula}"
    return None


def result_word(value: float | None) -> str:
    """A value as "win", "draw", "loss" or "unknown"."""
    return "unknown" if value is None else "win" if value > 0 else "loss" if value < 0 else "draw"


def moves_words(game: Game, position: Position, moves: list[Move], form: str = "take") -> str:
    """Several moves as one phrase, such as "play cell 1, 3 or 5"."""
    phrases = [move_words(game, position, move, form) for move in moves]
    lead = phrases[0].rpartition(" ")[0] + " "
    if all(type(move) is int for move in moves):
        return lead + listing(phrase.removeprefix(lead) for phrase in phrases)
    return listing(phrases, most=4)


def legal_words(moves: Any) -> str:
    """The legal moves as they are written in code."""
    return listing(brief(move, 30) for move in moves)
