"""A board as what each player still needs: for every line open to them, its empty cells.

A set of cells is an int with one bit for each, so `need & cell` asks whether a line holds a cell.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from struct import unpack

from nimkit.games.tictactoe.lines import LineGame
from nimkit.games.tictactoe.parsing import OTHER

Needs = list[int]
CERTAIN = 1 << 18  # the weight of a finished line; each empty cell halves it
HARM = (0, 1, -1)  # what a pair does to a line that holds none, one or both of its cells


def read_needs(game: LineGame, board: str) -> tuple[Needs, Needs]:
    """The needs of the player to move, and the opponent's.

    >>> from nimkit import TicTacToe
    >>> [[cells_of(need) for need in needs] for needs in read_needs(TicTacToe(), "XO.XO....")]
    [[(6,), (2, 5, 8), (6, 7, 8)], [(7,), (2, 6), (2, 5, 8), (6, 7, 8)]]
    """
    me = game.turn(board)
    needs: dict[str, Needs] = {"X": [], "O": []}
    for line, marks in zip(game.lines, game.read_lines(board), strict=False):
        need = sum([1 << cell for cell in line if board[cell] == "."])
        for mark in needs:
            if OTHER[mark] not in marks:
                needs[mark].append(need)
    return needs[me], needs[OTHER[me]]


def play(cell: int, mine: Needs, theirs: Needs) -> tuple[Needs, Needs]:
    """The needs after I take `cell`: the opponent's first, since they move next."""
    bit, rest = 1 << cell, ~(1 << cell)
    return [need for need in theirs if not need & bit], [need & rest for need in mine]


@lru_cache(maxsize=1 << 15)
def cells_of(bits: int) -> tuple[int, ...]:
    """The numbers of the cells in a set."""
    return tuple(cell for cell, digit in enumerate(f"{bits:b}"[::-1]) if digit == "1")


def urgent(needs: Needs) -> tuple[int, set[int]]:
    """The cells that would win at once, and the needs of just two cells."""
    wins, pairs = 0, set()
    for need in needs:
        if need.bit_count() < 3:
            if need.bit_count() == 2:
                pairs.add(need)
            else:
                wins |= need
    return wins, pairs


def overlap(needs: Needs | set[int]) -> tuple[int, int]:
    """The cells in any of `needs`, and those in two or more. Where pairs overlap is a fork."""
    once = twice = 0
    for need in needs:
        twice |= once & need
        once |= need
    return once, twice


def answers_to_forks(my_pairs: set[int], their_pairs: set[int]) -> int:
    """The cells that spoil every fork of theirs or make a threat; all cells if there is no fork."""
    spoiling = -1
    for fork in cells_of(overlap(their_pairs)[1]):
        prongs = [pair for pair in their_pairs if pair >> fork & 1]
        spoiling &= prongs[0] | prongs[1] if len(prongs) == 2 else 1 << fork
    return spoiling | overlap(my_pairs)[0]


def weigh(needs: Needs, cells: int) -> tuple[int, tuple[int, ...]]:
    """The weight of all the lines together, and for each cell that of the lines through it."""
    sums = unpack(f"<{cells + 1}I", sum(map(_spread, needs)).to_bytes(4 * cells + 4, "little"))
    return sums[0], sums[1:]


@lru_cache(maxsize=1 << 13)
def _spread(need: int) -> int:
    # One long int has 32 bits for the total and 32 for each cell, so one `+` adds them all.
    weight = CERTAIN >> need.bit_count() or 1
    return weight + sum([weight << 32 * (cell + 1) for cell in cells_of(need)])


def heaviest_first(weights: Sequence[int]) -> list[int]:
    """The cells that have any weight, which are those on an open line."""
    cells = compress(range(len(weights)), weights)
    return sorted(cells, key=weights.__getitem__, reverse=True)


def can_pair(needs: Needs) -> bool:
    """Can we find a pair of cells in each line, with no cell in two different pairs?

    Then whoever answers each cell with its partner blocks every line. The search is greedy, so
    False proves nothing.
    """
    while needs:
        _, shared = overlap(needs)
        crowded = [need for need in needs if (need & ~shared).bit_count() < 2]
        if len(crowded) < len(needs):  # the others each have two cells to themselves
            needs = crowded
            continue
        tightest = min(needs, key=int.bit_count)
        if tightest.bit_count() < 2:
            return False
        pair = _cheapest_pair(tightest, needs)
        needs = [need & ~pair for need in needs if need & pair != pair]
    return True


def _cheapest_pair(line: int, needs: Needs) -> int:
    """The two cells of `line` that take least from the lines that they do not block."""
    crossing = [need & line for need in needs if need & line]
    cells = [1 << cell for cell in cells_of(line)[:6]]  # a long line has far too many pairs
    pairs = [one | other for at, one in enumerate(cells) for other in cells[:at]]
    return min(pairs, key=lambda pair: sum([HARM[(c & pair).bit_count()] for c in crossing]))
