"""Prove whether one player, the attacker, can force a line within so many moves.

Four things keep the search small: threats force the answer, a table knows positions that are
the same when turned or flipped, and two arguments show early that the defender can hold.
"""

from collections.abc import Sequence
from operator import add

from nimkit.core.support.limits import LIMIT, current_budget, spend
from nimkit.games.tictactoe import needs
from nimkit.games.tictactoe.lines import LineGame, symmetries
from nimkit.games.tictactoe.needs import CERTAIN, Needs, cells_of, overlap, play, urgent, weigh
from nimkit.games.tictactoe.parsing import OTHER

TOO_HEAVY_TO_PAIR = CERTAIN * 5 // 4  # above this danger, pairing is seldom worth the try
Views = tuple[int, ...]  # one number for the board as seen under each symmetry


class Proof:
    """The search, and what it has proved so far about one game."""

    def __init__(self, game: LineGame) -> None:
        self.game = game
        orders = symmetries(game.shape)
        self.cells = len(orders[0])
        # A view has two bits for each cell: one for the attacker's mark, one for the defender's.
        places = list(zip(*orders, strict=True))
        self._attacker_at = [[1 << 2 * place for place in cell] for cell in places]
        self._defender_at = [[2 << 2 * place for place in cell] for cell in places]
        self._steps_to_weigh = 5 + self.cells // 5 + len(game.lines) * game.k * self.cells // 1200
        self._enough: dict[int, int] = {}  # moves in which the attacker is known to win
        self._too_few: dict[int, int] = {}  # moves in which the attacker is known not to

    def wins(self, board: str, attacker: str, moves: int) -> bool:
        """Can `attacker` win an unfinished board with at most `moves` more marks?"""
        if len(self._enough) + len(self._too_few) > max(current_budget().limit, LIMIT) // 15:
            self._enough, self._too_few = {}, {}  # many questions must not fill memory
        spend(10 + len(self.game.lines) * self.game.k + self.cells)
        marks = {attacker: self._attacker_at, OTHER[attacker]: self._defender_at}
        held = [marks[mark][cell] for cell, mark in enumerate(board) if mark != "."]
        views = tuple(map(sum, zip([0] * len(self._attacker_at[0]), *held, strict=True)))
        mine, theirs = needs.read_needs(self.game, board)
        attacking = self.game.turn(board) == attacker
        if mine == theirs and not attacking:
            return False  # the defender, moving first, could steal any winning strategy
        moves = min(moves, (board.count(".") + attacking) // 2)
        return self._search(mine, theirs, views, moves, attacking)

    def _search(
        self, mine: Needs, theirs: Needs, views: Views, moves: int, attacking: bool
    ) -> bool:
        """Does the attacker win? `mine` belongs to the player to move, who may be either."""
        spend(8 + (len(mine) + len(theirs) + len(views)) // 4)
        if not moves:
            return False
        (my_wins, my_pairs), (must_block, their_pairs) = urgent(mine), urgent(theirs)
        if my_wins:
            return attacking
        if must_block.bit_count() > 1:
            return not attacking
        if moves == 1:
            return False
        if not must_block and overlap(my_pairs)[1]:  # a fork
            return attacking

        key = min(views) * 2 + attacking
        if moves <= self._too_few.get(key, 0):
            return False
        if moves >= self._enough.get(key, self.cells):
            return True

        if must_block:
            cells: Sequence[int] = cells_of(must_block)
        else:
            attacker = mine if attacking else theirs
            if moves < self.game.k:
                attacker = [need for need in attacker if need.bit_count() <= moves]
            if self._surely_held(attacker, attacking):
                self._too_few[key] = moves
                return False
            spend(self._steps_to_weigh)
            useful = needs.answers_to_forks(my_pairs, their_pairs)
            # Threats first: they leave one answer to search, where a quiet move leaves many.
            lines = [*attacker, *(theirs if attacking else mine), *my_pairs, *my_pairs]
            weights = weigh(lines, self.cells)[1]
            cells = [cell for cell in needs.heaviest_first(weights) if useful >> cell & 1]

        won = not attacking  # unless one of my moves shows otherwise
        marks = self._attacker_at if attacking else self._defender_at
        for cell in cells:
            seen = tuple(map(add, views, marks[cell]))
            after = play(cell, mine, theirs)
            if self._search(*after, seen, moves - attacking, not attacking) == attacking:
                won = attacking
                break
        (self._enough if won else self._too_few)[key] = moves
        return won

    def _surely_held(self, attacker: Needs, attacking: bool) -> bool:
        """Can the defender block all these lines by one of two simple plans?"""
        spend(self._steps_to_weigh)
        danger, weights = weigh(attacker, self.cells)
        # Erdős and Selfridge: a defender who always takes the heaviest cell never lets the
        # danger grow, and a finished line alone would weigh CERTAIN.
        if danger + (max(weights) if attacking else 0) < CERTAIN:
            return True
        if not attacking or danger > TOO_HEAVY_TO_PAIR:
            return False
        spend(len(attacker) * self.game.k * 3)
        return needs.can_pair(attacker)
