"""Positions, moves and rules in words."""

from typing import Any

from nimkit.backstage.answers import Move, Position
from nimkit.backstage.shortcuts import own
from nimkit.core.game import Game
from nimkit.looks.look import look
from nimkit.support.errors import brief
from nimkit.support.prose import listing

VERBS = {
    "take": {"take": "take", "took": "took", "taking": "taking"},
    "play": {"take": "play", "took": "played", "taking": "playing"},
}


def has_payoffs(game: Game) -> bool:
    """Are this game's values payoffs, rather than wins and losses?"""
    return look(game, game.start).payoffs


def position_words(game: Game, position: Position) -> str:
    """A position on one line."""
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
