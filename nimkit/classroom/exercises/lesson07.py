"""The checks of lesson 07: matchboxes and beads."""

from copy import deepcopy
from functools import partial
from itertools import permutations
from random import Random
from typing import Any

from nimkit.classroom.checks.check_answer import check_answer
from nimkit.classroom.checks.check_function import Call, check_function, with_printed
from nimkit.core.errors import NimkitError, brief, whole_number
from nimkit.core.strategy import Function, name_of
from nimkit.core.support.prose import listing, percent
from nimkit.games.sticks import Sticks
from nimkit.referee.check import check
from nimkit.referee.feedback import UNTRIED, Feedback, judged
from nimkit.referee.guard.player import Player
from nimkit.referee.guard.student_errors import is_stub
from nimkit.referee.guard.watchdog import attempt
from nimkit.referee.odds import odds
from nimkit.referee.report import Report
from nimkit.strategies.menace import Menace
from nimkit.strategies.perfect import perfect

BEADS = [(9, 1, 1), (1, 0, 0), (2, 3, 4), (7, 7, 6), (9, 10, 100), (998, 999, 1000)]
Boxes = dict[int, list[int]]
Drawn = list[tuple[int, int]]


def box_after_three_games(box: Any) -> Feedback:
    """The beads after the three games that the lesson describes."""
    right = dict.fromkeys([1, 2, 3], 3)
    for move, won in [(2, False), (1, True), (2, False)]:
        right[move] += 3 if won else -1
    return check_answer(box, right, noun="move")


def _training_games() -> list[tuple[Boxes, Drawn]]:
    """Boxes and the beads drawn from them: one rule at a time, and then whole games."""
    games: list[tuple[Boxes, Drawn]] = [
        ({5: [1, 2, 3]}, [(5, 2)]),
        ({5: [3, 1, 1, 2, 1]}, [(5, 1)]),
        ({5: [3]}, [(5, 3)]),
        ({2: [1]}, [(2, 1)]),
        ({2: [1, 2], 5: [1, 3], 6: [2, 3]}, [(6, 3), (2, 1)]),
    ]
    random, sticks = Random(0), Sticks()
    for number in range(60):
        piles = range(1, 4 + number // 6 + 1)
        boxes = {n: random.choices([*sticks.moves(n)], k=random.randint(1, 4)) for n in piles}
        pile, drawn = piles[-1], []
        while pile > 0:
            drawn.append((pile, bead := random.choice(boxes[pile])))
            pile -= bead + random.choice((1, 1, 2, 3))
        games.append((boxes, drawn))
    return games


def _learned(boxes: Boxes, drawn: Drawn, won: bool) -> Boxes:
    boxes = deepcopy(boxes)
    for pile, bead in drawn:
        if won:
            boxes[pile] += [bead] * 3
        else:
            boxes[pile].remove(bead)
        boxes[pile] = sorted(boxes[pile] or [*Sticks().moves(pile)] * 3)
    return boxes


def learning_step(learn: Function) -> Feedback:
    """It changes the boxes that it is given by the lesson's three rules, and no other box."""
    if is_stub(learn):
        return UNTRIED
    student = Call(name_of(learn))
    cases = [(*game, won) for game in _training_games() for won in (True, False)]
    for before, drawn, won in cases:
        boxes, case = deepcopy(before), (before, drawn, won)
        attempt(student, case, partial(learn, boxes, list(drawn), won))
        for pile, right in _learned(*case).items():
            box = boxes.get(pile)
            if isinstance(box, list) and sorted(box, key=repr) == sorted(right):
                continue
            told = f"After {student.lead(case)}, the box for {pile} was {brief(box, 200)}"
            told += f", but it should hold {right}."
            if boxes == before:
                told += " Nothing in `boxes` had changed."
            return with_printed(judged(False, told), student)
    told = f"{student.name} left the right beads after all {len(cases)} games."
    return with_printed(judged(True, told), student)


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
