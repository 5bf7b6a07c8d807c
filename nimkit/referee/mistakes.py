"""A move that lowered the value, and the words for it."""

from dataclasses import dataclass

from nimkit.core.dice import has_dice, showable
from nimkit.core.game import Game, Move, Position
from nimkit.core.support.prose import sentence, told_apart
from nimkit.drawing.boards import (
    has_payoffs,
    look,
    move_words,
    moves_words,
    position_words,
    result_word,
)


@dataclass(frozen=True)
class Mistake:
    """At `position` the move `played` lowered the value, which any of `better` would have kept."""

    position: Position
    played: Move
    better: list[Move]
    value_before: float  # both for the player who moved
    value_after: float
    only_who_wins: bool = False  # the values are then 1, 0 or -1, whatever the score would be
    loop: tuple[Move, ...] = ()  # if it keeps a won value, but these moves then come back here

    def __post_init__(self) -> None:
        vars(self).update(
            value_before=showable(self.value_before), value_after=showable(self.value_after)
        )

    @property
    def cost(self) -> float:
        return showable(self.value_before - self.value_after)


def mistake_words(game: Game, mistake: Mistake, who: str, number: int = 1) -> str:
    """What was played as move `number`, what it cost, and what would have been right.

    >>> from nimkit import Sticks
    >>> mistake_words(Sticks(), Mistake(10, 1, [2], 1, -1), "you")
    'At 10 you took 1. Taking 2 would have left 8. That mistake turned a win into a loss.'
    """
    position, better = mistake.position, mistake.better
    took = move_words(game, position, mistake.played, "took")
    where = f"At {position_words(game, position)}"
    if look(game, position).text_rows():  # a board is drawn, not spelled
        where = f"At move {number}"
    played = f"{where} {who} {took}."
    before, after = worth_words(game, mistake.value_before, mistake.value_after)
    if mistake.only_who_wins:
        before, after = (
            f"a {result_word(each)}" for each in (mistake.value_before, mistake.value_after)
        )
    right = sentence(moves_words(game, position, better, "taking"))
    if mistake.loop:
        return (
            f"{played} That keeps {before} but gets no nearer to it, so play can go round for "
            f"ever. {right} would have made progress."
        )
    result = "been right"
    if len(better) == 1 and look(game, position).counted:
        result = f"left {position_words(game, game.moves(position)[better[0]])}"
    return f"{played} {right} would have {result}. That mistake turned {before} into {after}."


def worth_words(game: Game, one: float, other: float) -> tuple[str, str]:
    """Two values as "a win" and "a loss", or as numbers where those words would mislead."""
    if has_payoffs(game) or result_word(one) == result_word(other):
        noun = "a payoff" if has_payoffs(game) else "a score"
        noun = "an expected value" if has_dice(game) else noun
        first, second = told_apart(one, other)
        return f"{noun} of {first}", f"{noun} of {second}"
    return f"a {result_word(one)}", f"a {result_word(other)}"
