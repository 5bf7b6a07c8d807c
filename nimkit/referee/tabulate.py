"""Write down what a strategy does in every position, and notice if its answers vary."""

import random
import time

from nimkit.core.game import Position
from nimkit.core.solver.backwards import Survey
from nimkit.core.strategy import Weights
from nimkit.core.support.progress import Progress
from nimkit.referee.guard.player import Player
from nimkit.referee.guard.student_errors import StudentError
from nimkit.referee.guard.watchdog import watch

Table = dict[Position, Weights]  # a strategy's answers
SECONDS_FOR_ASKING_AGAIN = 1.0
ANY_ORDER = "Positions come in any order, so a strategy must decide from the position alone."
RANDOM_CURE = "return a list of the moves that it likes equally, and nimkit will do the choosing"


def tabulate(player: Player, moves: Survey, weights: Table) -> bool:
    """Fill `weights` with its answers, in the order of `moves`, and tell whether they vary.

    After a `StudentError`, `blank` only if every answer was, `weights` has those before it.
    """

    def ask_everywhere() -> bool:
        random_state, first_blank = random.getstate(), None
        for asked, (position, legal) in enumerate(moves.items()):
            try:
                weights[position] = player.weights(position, legal)
            except StudentError as failure:
                if not failure.blank:
                    raise
                first_blank = first_blank or failure
            if first_blank and weights:
                break
            progress.update(asked)
        if first_blank:
            first_blank.blank = not weights
            raise first_blank
        return answers_vary(player, weights, random_state)

    with Progress(f"Asking {player.name} about every position", len(moves)) as progress:
        return ask_everywhere() if player.built_in else watch(ask_everywhere)


def answers_vary(player: Player, weights: Table, random_state: object) -> bool:
    """Ask again for a moment, and add any new answers to `weights`."""
    if player.built_in:
        return False
    # Using `random` is no proof, since it may only choose what to print. It makes us ask more.
    rolled, positions = False, list(weights)
    more = 4_000 // (len(positions) + 1)
    rounds = min(20, 1 + more) if random.getstate() == random_state else 6 + more
    ends = positions[:10] + positions[-10:]  # many strategies choose only their opening at random
    until = time.monotonic() + SECONDS_FOR_ASKING_AGAIN
    with player.muffled():
        for position in ends * 20 + positions * rounds:
            if time.monotonic() > until:
                break
            again = player.weights(position)
            if again != weights[position]:
                rolled, weights[position] = True, weights[position] | again
    return rolled


def steady_answers(player: Player, moves: Survey) -> Table | None:
    """Its answer in every position, or None as soon as it gives two in one.

    The questions are counted and not timed, so a seeded result is the same on any machine.
    """
    positions = list(moves)
    some = positions[:1] * 3 + positions[:: len(positions) // 8 + 1]
    answers: Table = {}

    def varies(asked: list[Position], if_it_uses_random: list[Position]) -> bool:
        random_state = random.getstate()
        for position in asked:
            weights = player.weights(position, moves[position])
            if answers.setdefault(position, weights) != weights:
                return True
        return random.getstate() != random_state and bool(asked) and varies(if_it_uses_random, [])

    def ask() -> Table | None:
        if not player.built_in and varies(some * 2, some * 10):
            return None
        rest = [position for position in positions if position not in answers]
        return None if varies(rest, (rest * 10)[: len(rest) + 2_000]) else answers

    return ask() if player.built_in else watch(ask)


def changes_its_mind(player: Player, answered: Table) -> bool:
    """Does it now give another answer, or none, at one of the first positions that it answered?"""
    earliest = [] if player.built_in else list(answered)[:10]
    try:
        with player.muffled():
            return watch(lambda: any(player.weights(each) != answered[each] for each in earliest))
    except StudentError:
        return True
