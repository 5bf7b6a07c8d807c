"""How a position is drawn and spoken of. The tools know no more of any game than this."""

from typing import Any

from nimkit.core.errors import brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.support.prose import listing
from nimkit.drawing.boards import chomp, nim, number_tree, sticks, sums, tictactoe  # noqa: F401  (they register their looks)
from nimkit.drawing.boards.base import Click, Hints, Look, Play, result_word
from nimkit.drawing.boards.choice import look, play_so_far, rules_words
from nimkit.drawing.scene import Scene

__all__ = ["Click", "Hints", "Look", "Play", "look", "play_so_far", "result_word", "rules_words"]

VERBS = {
    "take": {"take": "take", "took": "took", "taking": "taking"},
    "play": {"take": "play", "took": "played", "taking": "playing"},
    "roll": {"take": "roll", "took": "rolled", "taking": "rolling"},
}


def large_picture(game: Game, positions: tuple[Position, ...], hints: Hints | None = None) -> Scene:
    """The last of a match's `positions`, for a figure or a still picture."""
    now = look(game, positions[-1])
    scene = now.large(play_so_far(game, positions, hints))
    if fault := now.warning():
        scene.width = max(scene.width, 460)
        scene.add_caption(fault)
    return scene


def has_payoffs(game: Game) -> bool:
    """Are this game's values payoffs, rather than wins and losses?"""
    return look(game, game.start).payoffs


def position_words(game: Game, position: Position) -> str:
    return look(game, position).words()


def move_words(game: Game, position: Position, move: Move, form: str = "take") -> str:
    """A move as a phrase, in the `form` of "take", "took" or "taking".

    >>> from nimkit import Sticks, TicTacToe
    >>> move_words(Sticks(), 10, 2, "took"), move_words(TicTacToe(), ".........", 4)
    ('took 2', 'play cell 4')
    """
    verb, what = look(game, position).phrase(move)
    return f"{VERBS[verb][form]} {what}"


def moves_words(game: Game, position: Position, moves: list[Move], form: str = "take") -> str:
    """Several moves as one phrase, such as "play cell 1, 3 or 5"."""
    phrases = [move_words(game, position, move, form) for move in moves]
    lead = phrases[0].rpartition(" ")[0] + " "
    if all(type(move) is int for move in moves) and not look(game, position).said(moves[0]):
        return lead + listing(phrase.removeprefix(lead) for phrase in phrases)
    verb = phrases[0].partition(" ")[0] + " "
    if all(phrase.startswith(verb) for phrase in phrases):
        return verb + listing((phrase.removeprefix(verb) for phrase in phrases), most=4)
    return listing(phrases, most=4)


def legal_words(moves: Any) -> str:
    """The legal moves as they are written in code."""
    return listing(brief(move, 30) for move in moves)
