"""The lines and the symmetries of a board of any shape. Cells count from 0, row by row."""

from functools import lru_cache
from itertools import permutations, product
from math import prod

Sides = tuple[int, ...]  # (rows, columns) or (layers, rows, columns)
Cells = tuple[int, ...]


@lru_cache(maxsize=32)
def lines(shape: Sides, k: int) -> tuple[Cells, ...]:
    """Every straight run of `k` cells.

    >>> lines((2, 3), 3)
    ((0, 1, 2), (3, 4, 5))
    """
    strides = _strides(shape)
    found = set()
    for direction in product((-1, 0, 1), repeat=len(shape)):
        if direction <= (0,) * len(shape):
            continue  # no direction at all, or the reverse of another
        step = sum(way * stride for way, stride in zip(direction, strides, strict=True))
        room = [  # along each axis, where a line can begin and still end on the board
            range((k - 1 if way < 0 else 0) * stride, (side - (k - 1) * (way > 0)) * stride, stride)
            for way, side, stride in zip(direction, shape, strides, strict=True)
        ]
        for first in map(sum, product(*room)):
            found.add(tuple(first + step * i for i in range(k)))
    return tuple(sorted(found))


@lru_cache(maxsize=32)
def symmetries(shape: Sides) -> tuple[Cells, ...]:
    """Every way to turn or flip the board onto itself, as the order to read its cells in.

    >>> symmetries((1, 3))
    ((0, 1, 2), (2, 1, 0))
    """
    strides = _strides(shape)
    found = set()
    for axes in permutations(range(len(shape))):
        if tuple(shape[axis] for axis in axes) == shape:
            forwards = [range(0, shape[axis] * strides[axis], strides[axis]) for axis in axes]
            for walk in product(*((along, along[::-1]) for along in forwards)):
                found.add(tuple(map(sum, product(*walk))))
    return tuple(sorted(found))


@lru_cache(maxsize=32)
def cell_kinds(shape: Sides) -> tuple[str, ...]:
    """Whether each cell is a "corner", in the "centre", or neither: a "side"."""

    def along(at: int, side: int) -> str:
        return "corner" if at in (0, side - 1) else "centre" if abs(2 * at - side + 1) < 2 else ""

    places = product(*([along(at, side) for at in range(side)] for side in shape))
    return tuple(place[0] if place[0] and len(set(place)) == 1 else "side" for place in places)


def _strides(shape: Sides) -> list[int]:
    """How far the cell number moves with one step along each axis."""
    return [prod(shape[axis + 1 :]) for axis in range(len(shape))]
