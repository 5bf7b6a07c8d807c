"""A move that lowers the value, and how to tell someone about it."""

from dataclasses import dataclass

from nimkit.backstage.answers import Move, Position
from nimkit.core.game import Game
from nimkit.looks.look import look
from nimkit.looks.words import has_payoffs, move_words, moves_words, position_words, result_word
from nimkit.support.prose import number_words, sentence


@dataclass(frozen=True)
class Mistake:
    """At `position` the move `played` lowered the value, which any of `better` would have kept."""

    position: Position
    played: Move
    better: list[Move]
    value_before: float  # both for the player who moved
    value_after: float


def mistake_words(game: Game, mistake: Mistake, who: str) -> str:
    """What was played, what it cost, and what would have been right.

    >>> from nimkit import Sticks
    >>> mistake_words(Sticks(), Mistake(10, 1, [2], 1, -1), "you")
    'At 10 you took 1. Taking 2 would have left 8. That mistake turned a win into a loss.'
    """
    position, better = mistake.position, mistake.better
    took = move_words(game, position, mistake.played, "took")
    played = f"At {position_words(game, position)} {who} {took}."
    before, after = worth_words(game, mistake.value_before, mistake.value_after)
    right = sentence(moves_words(game, position, better, "taking"))
    if len(better) == 1 and (look(game, position).counted):
        instead = (
            f"{right} would have left {position_words(game, game.moves(position)[better[0]])}."
        )
    else:
        instead = f"{right} would have been right."
    return f"{played} {instead} That mistake turned {before} into {after}."


def worth_words(game: Game, one: float, other: float) -> tuple[str, str]:
    """Two values as "a win" and "a loss", or as numbers where those words would mislead."""
    if has_payoffs(game) or result_word(one) == result_word(other):
        noun = "payoff" if has_payoffs(game) else "score"
        return f"a {noun} of {number_words(one)}", f"a {noun} of {number_words(other)}"
    return f"a {result_word(one)}", f"a {result_word(other)}"
