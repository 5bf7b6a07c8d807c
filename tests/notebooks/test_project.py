"""The project's games follow their rules, and its searches find what the solver does."""

import random
from pathlib import Path

import pytest

import nimkit as nk
from tests import games_with_turns, real_games
from tests.notebooks.files import PROJECT, read

pytestmark = pytest.mark.slow
CELLS = {cell.id: cell.source for cell in read(PROJECT).cells}


@pytest.fixture(scope="module")
def project():
    names = {}
    for cell in ("imports", "kalah", "othello", "boxes", "ultimate", "pig", "playout", "uct"):
        exec(CELLS[cell].partition("\nnk.play(")[0], names)
    return names


def course_of(game, seed):
    """What a random game looks like, whatever its positions and its moves are called."""
    match, chance, choices = nk.Match(game), random.Random(seed), []
    while not match.over:
        moves = list(game.moves(match.position))
        choices += [len(moves)]
        match = match.after(chance.choice(moves))
    return choices, match.movers, match.winner, abs(game.score(match.position))


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Kalah", games_with_turns.Kalah(6, 4)),
        ("Othello", real_games.Othello(6)),
        ("Ultimate", real_games.Ultimate()),
        ("Pig", games_with_turns.Pig(100)),
    ],
)
def test_a_game_plays_as_one_that_was_written_apart(project, name, other):
    for seed in range(20):
        assert course_of(project[name](), seed) == course_of(other, seed)


def test_dots_and_boxes_has_the_value_of_one_that_was_written_apart(project):
    ours, other = project["DotsAndBoxes"](2), games_with_turns.Boxes(2, 2)
    assert nk.census(ours).games == nk.census(other).games
    assert nk.solve(ours).value() == nk.solve(other).value()


def test_uct_finds_the_best_move_with_extra_turns_and_with_dice(project):
    random.seed(0)
    boxes, pig = project["DotsAndBoxes"](2), project["Pig"](20)
    solved = nk.solve(boxes)
    for seed in range(10):
        at = nk.play_out(boxes, nk.random_move, nk.random_move, seed=seed).positions[7]
        after = boxes.moves(at)[project["uct"](boxes, at, 3000)]
        worth = solved.value(after) * (1 if after[1] == at[1] else -1)
        assert (worth > 0, worth < 0) == (solved.value(at) > 0, solved.value(at) < 0)
    assert project["uct"](pig, (0, 19, 10, "Blue", False), 500) == "roll"


@pytest.mark.parametrize("name", ["Kalah", "Othello", "DotsAndBoxes", "Ultimate", "Pig"])
def test_the_entry_plays_each_game_once_it_has_an_estimate(project, name, tmp_path):
    source = CELLS["entry"].partition("\n")[2].replace("DEPTH = 3", "DEPTH = 1")
    Path(tmp_path, "entry.py").write_text(f"{source}\ndef estimate(game, position): return 0")
    entries = [tmp_path, nk.random_move]
    assert not nk.tournament(project[name](), entries, games=1, workers=1).forfeits
