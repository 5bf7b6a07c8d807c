"""The checks of lesson 07: matchboxes and beads."""

from itertools import permutations
from random import Random
from typing import Any

from nimkit.classroom.check_answer import check_answer
from nimkit.classroom.check_function import check_function
from nimkit.core.errors import NimkitError, whole_number
from nimkit.core.prose import listing, percent
from nimkit.core.strategy import Function, name_of
from nimkit.games.sticks import Sticks
from nimkit.referee.check import check
from nimkit.referee.feedback import UNTRIED, Feedback, judged
from nimkit.referee.guard.player import Player
from nimkit.referee.odds import odds
from nimkit.referee.report import Report
from nimkit.strategies.menace import Menace
from nimkit.strategies.perfect import perfect

BEADS = [(9, 1, 1), (1, 0, 0), (2, 3, 4), (7, 7, 6), (9, 10, 100), (998, 999, 1000)]


def box_after_three_games(box: Any) -> Feedback:
    """The beads after the three games that the lesson describes."""
    right = dict.fromkeys([1, 2, 3], 3)
    for move, won in [(2, False), (1, True), (2, False)]:
        right[move] += 3 if won else -1
    return check_answer(box, right, noun="move")


def chance(function: Function) -> Feedback:
    """The exact chance of drawing a move."""
    cases = [([1, 2], 1), ([1, 1, 1, 3], 1), ([1, 1, 1, 3], 2), ([3], 3)]
    random = Random(0)
    for size in [*range(1, 13), 30, 100]:
        box = [random.randint(1, 3) for _ in range(size)]
        cases += [(box, move) for move in (1, 2, 3)]
    return check_function(
        function, lambda box, move: sum(bead == move for bead in box) / len(box), cases
    )


def favourite(strategy: Function, learned: dict[int, dict[int, int]]) -> Report | Feedback:
    """Perfect, and because of the beads: with other beads in a box, it must play otherwise."""
    game = Sticks(13)
    if (report := check(game, strategy)).failure:
        return report
    player = Player(game, strategy)
    for pile in range(1, game.start + 1):
        if pile not in learned and (played := list(player.weights(pile))) != [1]:
            told = f"{name_of(strategy)}({pile}) gave {listing(played)}"
            return judged(False, f"There is no box for {pile}, and {told}: take 1 there.")
    for pile, box in learned.items():
        beads = dict(box)
        try:
            for counts in (each for kinds in BEADS for each in permutations(kinds[: len(box)])):
                box.update(zip(beads, counts, strict=True))
                most = [move for move in box if box[move] == max(counts)]
                if not set(played := list(player.weights(pile))) <= set(most):
                    return judged(
                        False,
                        f"The check set learned[{pile}] to {box} for a moment, and "
                        f"{name_of(strategy)}({pile}) gave {listing(played)}, but {most[0]} has "
                        f"the most beads. Return the move that has most in learned[{pile}].",
                    )
        finally:
            box.update(beads)
    return report


def settings(beads: Any, reward: Any) -> Feedback:
    """Settings with which most learners master 21 sticks in 300 games."""
    if beads is ... or reward is ...:
        return UNTRIED
    try:
        beads = whole_number(beads, "starting_beads", least=1)
        reward = whole_number(reward, "reward_for_a_win")
    except NimkitError as error:
        return judged(False, str(error))
    game, wins = Sticks(21), []
    for seed in range(5):
        learner = Menace(game, seed=seed, beads=beads, rewards=(reward, 1, -1))
        learner.train(perfect, 300)
        wins.append(odds(game, learner, perfect).first)
    told = f"The five learners win {listing(map(percent, wins), 'and')} of the time."
    return judged(sum(win > 0.9 for win in wins) >= 3, f"{told} The goal is three above 90%.")
