"""Write down what a strategy does in every position, and notice if it rolls its own dice."""

import random
import time
from collections import Counter
from dataclasses import dataclass

from nimkit.games.game import Position
from nimkit.solvers.progress import Progress
from nimkit.solvers.survey import Survey
from nimkit.strategies.guard import watch
from nimkit.strategies.player import Player, Weights
from nimkit.strategies.slips import Slip

SECONDS_FOR_ASKING_AGAIN = 1.0
DICE_CURE = "return a list of the moves that it likes equally, and nimkit will do the choosing"


@dataclass
class Table:
    """A strategy's answers. If it `rolls_dice` they are only a sample."""

    weights: dict[Position, Weights]
    rolls_dice: bool


def tabulate(player: Player, moves: Survey) -> Table:
    """Ask at every unfinished position. The `Slip` is `blank` only if every answer was."""
    weights: dict[Position, Weights] = {}
    blanks: list[Slip] = []

    def ask_everywhere() -> Table:
        dice_before = random.getstate()
        for asked, (position, legal) in enumerate(moves.items()):
            try:
                if legal:
                    weights[position] = player.weights(position, legal)
            except Slip as slip:
                if not slip.blank:
                    raise
                blanks[:] = blanks or [slip]
            if blanks and weights:
                blanks[0].blank = False
                break
            progress.update(asked)
        if blanks:
            raise blanks[0]
        return Table(weights, rolls_dice(player, weights, moves, dice_before))

    with Progress(f"Asking {player.name} about every position", len(moves)) as progress:
        return ask_everywhere() if player.built_in else watch(ask_everywhere)


def rolls_dice(
    player: Player, weights: dict[Position, Weights], moves: Survey, dice_before: object
) -> bool:
    """Ask again for a moment, and add any new answers to `weights`."""
    if player.built_in:
        return False
    rolled = random.getstate() != dice_before
    positions = list(weights)
    rounds = min(20, 6 if rolled else 1 + 4_000 // (len(positions) + 1))
    until = time.monotonic() + SECONDS_FOR_ASKING_AGAIN
    with player.muffled():
        for position in positions[:10] * 20 + positions * rounds:  # dice often choose the opening
            if time.monotonic() > until:
                break
            again = player.weights(position, moves[position])
            if again != weights[position]:
                rolled, both = True, Counter(weights[position]) | Counter(again)
                weights[position] = {move: both[move] for move in moves[position] if move in both}
    return rolled
