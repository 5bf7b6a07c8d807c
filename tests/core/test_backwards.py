from nimkit import Sticks
from nimkit.core.solver.backwards import work_backwards
from nimkit.core.support.limits import Budget


def test_each_position_is_settled_once_and_the_last_first():
    settled = []

    def settle(position, after):
        settled.append((position, after))
        return None if position == 1 else position

    with Budget("Test"):
        assert work_backwards(Sticks(), 3, settle) == {0: 0, 1: None, 2: 2, 3: 3}
    assert settled == [(0, []), (1, [0]), (2, [None, 0]), (3, [2, None, 0])]


def test_it_follows_only_what_it_is_told_to():
    with Budget("Test"):
        known = work_backwards(Sticks(), 9, lambda *_: 0, lambda n: [n - 3] if n else [])
    assert list(known) == [0, 3, 6, 9]
