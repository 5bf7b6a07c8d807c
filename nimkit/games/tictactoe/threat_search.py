"""Choose a move on a board too big to solve: by chains of threats, and by looking ahead."""

from collections.abc import Iterator, Sequence
from itertools import count

from nimkit.core.support.limits import spend
from nimkit.games.tictactoe import needs
from nimkit.games.tictactoe.lines import LineGame
from nimkit.games.tictactoe.needs import CERTAIN, Needs, cells_of, overlap, play, urgent, weigh

WON = CERTAIN << 20  # more than all the lines of any board weigh
WIDTH = 7  # the cells tried at each step of the look-ahead, after the first
CHAIN_IN_LOOK_AHEAD = 8  # threats
LONGEST_CHAIN = 24


class ThreatSearch:
    """Searches that follow only the promising moves of one unfinished board."""

    def __init__(self, game: LineGame, board: str) -> None:
        self.mine, self.theirs = needs.read_needs(game, board)
        self.cells = len(board)
        self._effort = 50 + self.cells * game.k // 4  # the steps to weigh 200 lines
        self._empty = [cell for cell, mark in enumerate(board) if mark == "."]

    def winning_chain(self) -> int | None:
        """The first cell of a shortest win in which every move is a threat, if there is one."""
        for threats in range(LONGEST_CHAIN):
            if (cell := self._chain(self.mine, self.theirs, threats, 0, set())) is not None:
                return cell
        return None

    def iterative_deepening(self) -> Iterator[tuple[int, int]]:
        """The best cell so far and the depth it was found at, for as long as the steps last."""
        forced = cells_of(urgent(self.mine)[0] or urgent(self.theirs)[0])
        cells = list(forced or self._promising(self.mine, self.theirs) or self._empty)
        yield cells[0], 1
        if forced:
            return
        for depth in count(1):
            best = -WON
            for cell in list(cells):
                after = play(cell, self.mine, self.theirs)
                worth = -self._look(*after, depth - 1, -WON, -best)
                if worth > best:
                    best = worth
                    cells.insert(0, cells.pop(cells.index(cell)))  # to be tried first next time
                    yield cell, depth
                if best == WON:
                    break
            if abs(best) == WON or len(cells) == 1 or depth >= len(self._empty):
                return

    def _chain(
        self, mine: Needs, theirs: Needs, threats: int, played: int, tried: set[int]
    ) -> int | None:
        spend(10 + (len(mine) + len(theirs)) // 3)
        (wins, pairs), (must_block, _) = urgent(mine), urgent(theirs)
        if wins:
            return cells_of(wins)[0]
        if not threats or must_block.bit_count() > 1:
            return None
        allowed = must_block or -1
        if forks := overlap(pairs)[1] & allowed:
            return cells_of(forks)[0]
        for pair in sorted(pairs) if threats > 1 else ():
            for cell, answer in (cells_of(pair), cells_of(pair)[::-1]):
                now = played | 1 << 2 * cell | 2 << 2 * answer
                if allowed >> cell & 1 and now not in tried:
                    tried.add(now)
                    after = play(answer, *play(cell, mine, theirs))
                    if self._chain(*after, threats - 1, now, tried) is not None:
                        return cell
        return None

    def _look(self, mine: Needs, theirs: Needs, depth: int, alpha: int, beta: int) -> int:
        """Alpha-beta. At the horizon a player is as well off as their open lines are heavy."""
        if self._chain(mine, theirs, CHAIN_IN_LOOK_AHEAD, 0, set()) is not None:
            return WON
        spend(10 + (len(mine) + len(theirs)) * self._effort // 200)
        cells: Sequence[int] = cells_of(urgent(theirs)[0])
        if len(cells) > 1:
            return -WON
        if not cells:  # a forced block uses up no depth
            if not depth or not (mine or theirs):
                return weigh(mine, self.cells)[0] - weigh(theirs, self.cells)[0]
            cells, depth = self._promising(mine, theirs)[:WIDTH], depth - 1
        for cell in cells:
            alpha = max(alpha, -self._look(*play(cell, mine, theirs), depth, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    def _promising(self, mine: Needs, theirs: Needs) -> list[int]:
        cells = needs.heaviest_first(weigh(mine + theirs, self.cells)[1])
        useful = needs.answers_to_forks(urgent(mine)[1], urgent(theirs)[1])
        return [cell for cell in cells if useful >> cell & 1] or cells
