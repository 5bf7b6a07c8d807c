"""Find how high a game's scores can go, so that the solver knows when it has found the best."""

import dis
from itertools import pairwise
from math import inf

from nimkit.backstage.answers import AnyGame
from nimkit.support.arguments import is_number

CONSTANTS = ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_COMMON_CONSTANT")


def score_range(game: AnyGame) -> tuple[float, float]:
    """Bounds that no value can pass. They are finite only if `score` returns nothing but constants.

    To assume them would be quicker for other games, and would give some a wrong value.

    >>> from nimkit import NumberTree, TicTacToe
    >>> score_range(TicTacToe()), score_range(NumberTree([1, 0]))
    ((-1, 1), (-inf, inf))
    """
    code = getattr(game.score, "__code__", None)
    steps = list(dis.get_instructions(code)) if code else []
    returns = {step.offset for step in steps if step.opname == "RETURN_VALUE"}
    scores = [step.argval for step in steps if step.opname == "RETURN_CONST"]
    for before, step in pairwise(steps):
        jumps_to_return = step.opcode in dis.hasjrel and step.argval in returns
        if jumps_to_return and (step.opname != "JUMP_FORWARD" or step.is_jump_target):
            return -inf, inf
        if jumps_to_return or step.offset in returns:
            if before.opname not in CONSTANTS:
                return -inf, inf
            scores.append(before.argval)
    highest = max((abs(score) for score in scores if is_number(score)), default=inf) or 1
    return -highest, highest
