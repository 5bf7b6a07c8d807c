"""nimkit: games, strategies, and tools that show why a move wins."""

from nimkit.games.errors import NimkitError, TooBig
from nimkit.games.game import Game
from nimkit.games.match import Match
from nimkit.games.nim import Nim
from nimkit.games.number_tree import NumberTree
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe import TicTacToe
from nimkit.solvers.census import census
from nimkit.solvers.solution import Solution, solve
