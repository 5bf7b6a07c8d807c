"""Exact answers about a game. Begin with `general.py`, and then `solution.py`."""

from nimkit.core.solver.general import Solver

__all__ = ["Solver"]
