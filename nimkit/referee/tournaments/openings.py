"""Short random openings, so that two entries with no chance in them play different games."""

from random import Random

from nimkit.core.dice import roll
from nimkit.core.match import Match
from nimkit.core.validation import legal_moves

SHORTEST, LONGEST = 2, 12  # moves, with the rolls among them
TRIES = 5  # at each length


def openings(start: Match, chance: Random, number: int) -> list[Match]:
    """So many unfinished matches, each at a position of its own if the game has enough.

    >>> from nimkit import ConnectFour
    >>> [len(each.moves) for each in openings(Match(ConnectFour()), Random(0), 3)]
    [2, 2, 2]
    """
    found: list[Match] = []
    lengths = [length for length in range(SHORTEST, LONGEST + 1) for _ in range(TRIES)]
    for _ in range(number):
        used = {each.position for each in found}
        tries = (_opening(start, chance, length) for length in lengths)
        fresh = next((each for each in tries if each.position not in used), None)
        found.append(fresh or _opening(start, chance, SHORTEST))
    return found


def _opening(match: Match, chance: Random, length: int) -> Match:
    """It stops short where the game might end, since the entries should decide that."""
    for _ in range(length):
        moves = legal_moves(match.game, match.position)
        if not moves or not all(legal_moves(match.game, after) for after in moves.values()):
            break
        chances = match.chances
        match = match.after(roll(chances, chance) if chances else chance.choice(list(moves)))
    return match
