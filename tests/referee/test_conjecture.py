"""A conjecture is read as it is meant, and shown back; or else it is refused."""

import pytest

import nimkit as nk
from nimkit.referee.formula import read_formula
from tests.example_games import Custom

GAME = nk.Sticks()


@pytest.mark.parametrize(
    ("guess", "words"),
    [
        (lambda n: n % 4 == 0, "It holds."),
        (lambda n: "win" if n % 4 else "loss", "It holds."),
        ("N mod 4 = 0", "It holds."),
        ("lambda n: not n % 4", "It holds."),
        ("n in (0, 4, 8)", "smallest counterexample is 12: your conjecture calls it winning"),
        ("n % 4 != 0", "wrong way round"),
        ("n % 4", "gave 0: make it True for a losing pile"),
        ("4 % n == 0", "For pile 0, your conjecture raised ZeroDivisionError"),
    ],
)
def test_check_conjecture(guess, words):
    assert words in repr(nk.check_conjecture(GAME, guess))


@pytest.mark.parametrize("typed", ["print(n)", "n.real", "9**9**9", "[0] * n", "'a'", "n %", "x"])
def test_a_typed_conjecture_can_only_do_sums(typed):
    with pytest.raises(ValueError, match="cannot be read"):
        nk.check_conjecture(GAME, typed)


@pytest.mark.parametrize(
    ("typed", "take"),
    [
        ("n is a multiple of 4", (1, 2, 3)),
        ("Multiples of 4", (1, 2, 3)),
        ("n is divisible by 3", (1, 2)),
        ("n is even", (1, 3)),
        ("not n is odd", (1, 3)),
        ("n is not odd", (1, 3)),
        ("n is even and n is not a multiple of 1001 or n == 0", (1, 3)),
    ],
)
def test_a_conjecture_can_be_typed_before_remainders_are_taught(typed, take):
    assert nk.check_conjecture(nk.Sticks(take=take), typed).passed
    assert not nk.check_conjecture(nk.Sticks(take=(1, 2, 3, 4)), typed).passed


@pytest.mark.parametrize("typed", ["n - 1 is even", "n + 1 is not odd", "2 * n is a multiple of 8"])
def test_words_about_more_than_n_are_refused_rather_than_misread(typed):
    with pytest.raises(ValueError, match="cannot be read"):
        nk.check_conjecture(nk.Sticks(), typed)


MEANINGS = {
    "n = 0 mod 4": lambda n: n % 4 == 0,
    "n is 0 mod 4": lambda n: n % 4 == 0,
    "n = 1 mod 4": lambda n: n % 4 == 1,
    "n ≡ 1 (mod 4)": lambda n: n % 4 == 1,
    "n ≡ −1 (mod 4)": lambda n: n % 4 == 3,
    "n ≢ 0 (mod 4)": lambda n: n % 4 != 0,
    "n != 0 mod 4": lambda n: n % 4 != 0,
    "n is congruent to 0 or 2 modulo 7": lambda n: n % 7 in (0, 2),
    "n mod 7 is 0 or 2": lambda n: n % 7 in (0, 2),
    "n % 7 == 0 or 2": lambda n: n % 7 in (0, 2),
    "n%7 in {0,2}": lambda n: n % 7 in (0, 2),
    "n is a multiple of 4 or 0": lambda n: n % 4 == 0,
    "n is 0 or a multiple of four.": lambda n: n % 4 == 0,
    "n is 0, 4, 8, 12": lambda n: n in (0, 4, 8, 12),
    "n = 4k": lambda n: n % 4 == 0,
    "n = 4k + 1": lambda n: n % 4 == 1,
    "one more than a multiple of 4": lambda n: n % 4 == 1,
    "n leaves remainder 1 when divided by 4": lambda n: n % 4 == 1,
    "n isn’t odd!": lambda n: n % 2 == 0,
    "even and not a multiple of 4": lambda n: n % 4 == 2,
    "(n - 1) % 4 == 0": lambda n: n % 4 == 1,
    "n is greater than 15": lambda n: n > 15,
}


@pytest.mark.parametrize("typed", MEANINGS)
def test_it_is_read_as_it_is_meant(typed):
    formula = read_formula(typed)
    assert [eval(formula, {"n": n}) for n in range(60)] == list(map(MEANINGS[typed], range(60)))
    assert f"It was read as {formula}" in str(nk.check_conjecture(GAME, typed))


def test_the_lessons_notation_passes():
    assert nk.check_conjecture(GAME, "n = 0 mod 4").passed
    assert nk.check_conjecture(nk.Sticks(misere=True), "n = 1 mod 4").passed


@pytest.mark.parametrize(
    "typed",
    [
        "n == 0 % 4",
        "n - 1 % 4 == 0",
        "n is 0, 4, 8, ...",
        "n is a multiple of 4 or 5",
        "n is not even or a multiple of 3",
        "n = 0 mod 0",
        "4",
        "",
    ],
)
def test_what_has_two_meanings_or_none_is_refused_with_examples(typed):
    with pytest.raises(ValueError, match=r"cannot be read for sure.*n is odd"):
        nk.check_conjecture(GAME, typed)


def test_a_drawn_pile_is_called_a_draw():
    game = Custom(5, lambda n: {1: n - 1} if n else {})
    game.score = lambda n: 0
    assert "calls it losing, but it is a draw" in str(nk.check_conjecture(game, "n is even"))


@pytest.mark.parametrize("game", [nk.Nim(1, 2), nk.TicTacToe()], ids=repr)
def test_a_game_that_is_not_on_numbers_is_refused(game):
    with pytest.raises(ValueError, match="A conjecture is about one number"):
        nk.check_conjecture(game, "n is even")
