"""The solver stops at a score that cannot be beaten, so the range must never be too narrow."""

from functools import cache
from math import inf

import pytest

from nimkit.backstage.assumptions import score_range
from tests.example_games import Custom

PRIZE = 5


def several_returns(n):
    if n == 1:
        return 0.5
    for each in range(n):
        if each == 3:
            return -10
    raise ValueError


def returns_a_variable(n):
    result = 1
    if n:
        result = 7
    return result


def chooses_in_a_loop(n):
    for each in range(n):
        return each or 1
    return 0


def overruled(n):
    try:
        return 1 // n
    except ZeroDivisionError:
        return 1


@pytest.mark.parametrize(
    ("score", "highest"),
    [
        (lambda n: -1, 1),
        (lambda n: -1 if n else 0, 1),
        (lambda n: 3 if n > 1 else -1 if n else 0, 3),
        (several_returns, 10),
        (lambda n: n, inf),
        (lambda n: n or 1, inf),
        (lambda n: n and 1, inf),
        (lambda n: n if n else 1, inf),
        (lambda n: 1 if n else n, inf),
        (lambda n: (n or 1) if n > 3 else 0, inf),
        (lambda n: (n if n > 5 else 1) if n > 3 else 0, inf),
        (lambda n: PRIZE, inf),
        (lambda n: n + 1, inf),
        (returns_a_variable, inf),
        (chooses_in_a_loop, inf),
        (lambda n: 0 < n < 1, inf),
        (overruled, inf),
        (cache(lambda n: n), inf),
        ({0: 4}.get, inf),
    ],
)
def test_only_constants_bound_the_scores(score, highest):
    assert score_range(Custom(0, None, score)) == (-highest, highest)
