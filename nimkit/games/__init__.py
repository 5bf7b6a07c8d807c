"""The built-in games: their rules, their own strategies and their fast solvers.

Their pictures are in drawing/boards/.
"""
