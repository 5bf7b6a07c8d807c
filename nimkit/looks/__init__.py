"""How a position is drawn and spoken of. The tools know no more of any game than this."""

from typing import Any

from nimkit.backstage.shortcuts import own
from nimkit.core.game import Game, Move, Position
from nimkit.looks.grid_look import GridLook
from nimkit.looks.plain import Click, Hints, Look, Play, result_word
from nimkit.support.errors import brief
from nimkit.support.prose import listing
from nimkit.support.scene import Scene

__all__ = ["Click", "Hints", "Look", "Play", "result_word"]  # and the functions below

VERBS = {
    "take": {"take": "take", "took": "took", "taking": "taking"},
    "play": {"take": "play", "took": "played", "taking": "playing"},
}


def look(game: Game, position: Position) -> Look:
    """The game's own look for this position, or else its grid, or else its text."""
    return own(game, "position_look", position) or GridLook(game, position)


def play_so_far(game: Game, positions: tuple[Position, ...], hints: Hints | None = None) -> Play:
    """What a picture of the last of a match's `positions` needs to know."""
    now, first, before = positions[-1], positions[0], positions[-2:][0]
    if len({type(look(game, each)) for each in (now, first, before)}) > 1:
        first = before = now  # a subclass may have several kinds of position
    return Play(first, before, hints)


def large_picture(game: Game, positions: tuple[Position, ...], hints: Hints | None = None) -> Scene:
    """The last of a match's `positions`, for a figure or a still picture."""
    now = look(game, positions[-1])
    scene = now.large(play_so_far(game, positions, hints))
    if fault := now.fault():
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


def rules_words(game: Game) -> str:
    """The rules in a sentence or two, if the game has put them into words."""
    return str(own(game, "rules_in_words") or "")


def moves_words(game: Game, position: Position, moves: list[Move], form: str = "take") -> str:
    """Several moves as one phrase, such as "play cell 1, 3 or 5"."""
    phrases = [move_words(game, position, move, form) for move in moves]
    lead = phrases[0].rpartition(" ")[0] + " "
    if all(type(move) is int for move in moves) and not look(game, position).said(moves[0]):
        return lead + listing(phrase.removeprefix(lead) for phrase in phrases)
    return listing(phrases, most=4)


def legal_words(moves: Any) -> str:
    """The legal moves as they are written in code."""
    return listing(brief(move, 30) for move in moves)
