"""learning_curve with a learner that a student wrote."""

import random

import pytest

import nimkit as nk


class Avoider:
    """Gives up the last free choice that it made in a lost game."""

    def __init__(self):
        self.game, self.asked = nk.Sticks(5), []
        self.boxes = {n: list(self.game.moves(n)) for n in range(1, 6)}

    def __call__(self, pile):
        self.asked.append(pile)
        return self.boxes[pile]

    def train(self, opponent, games):
        for seed in range(games):
            match = nk.play_out(self.game, self.boxes.get, opponent, seed=seed)
            mine = zip(match.positions[::2], match.moves[::2], strict=False)
            choices = [(pile, move) for pile, move in mine if len(self.boxes[pile]) > 1]
            if match.winner == 2 and choices:
                self.boxes[choices[-1][0]].remove(choices[-1][1])


class Dicer(Avoider):
    def __call__(self, pile):
        return random.choice(self.boxes[pile])


def test_its_chances_are_exact_and_measuring_leaves_it_alone():
    learner = Avoider()
    before = nk.odds(learner.game, learner.boxes.get, nk.perfect).first
    curve = nk.learning_curve(learner, nk.perfect, 40, points=2)
    assert [point.games for point in curve] == [0, 20, 40]
    assert (curve[0].win, curve[-1].win, learner.asked) == (before, 1, [])
    assert "exact" in nk.plot_learning(curve).get_title()


def test_one_that_rolls_its_own_dice_is_sampled_and_the_plot_says_so():
    random.seed(1)
    curve = nk.learning_curve(Dicer(), nk.perfect, 40, points=1)
    exact = nk.learning_curve(Avoider(), nk.perfect, 0)[0].win
    assert abs(curve[0].win - exact) < 0.1 and curve[-1].win == 1
    assert "estimated from 200" in nk.plot_learning(curve).get_title()


def test_it_may_go_second_in_a_game_that_is_given():
    learner = Avoider()
    learner.seats = (2,)
    [point] = nk.learning_curve(learner, nk.perfect, 0, game=nk.Sticks(3))
    assert point.loss == 1


@pytest.mark.parametrize(
    ("learner", "words"),
    [
        (Avoider, "is a class"),
        (lambda pile: 1, "cannot learn"),
        (type("NoGame", (Avoider,), {"__init__": lambda self: None})(), "add game="),
        (type("Odd", (Avoider,), {"train": lambda self: None})(), r"train\(opponent, 25\)"),
    ],
)
def test_what_cannot_learn_is_told_why(learner, words):
    with pytest.raises(nk.NimkitError, match=words):
        nk.learning_curve(learner)
