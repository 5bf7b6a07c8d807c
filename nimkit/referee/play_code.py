"""One line of code that sets a game up again on a board."""

import inspect
import sys

from nimkit.games.calling import name_of
from nimkit.games.match import Match
from nimkit.strategies.lookahead import Lookahead
from nimkit.strategies.perfect import perfect
from nimkit.strategies.player import Strategy, is_built_in
from nimkit.strategies.rule_list import newell_simon

DEFAULTS = {"computer_starts": False, "hints": False, "spoilers": True}


def play_code(
    match: Match, opponent: Strategy | None, player: Strategy | None = None, **options: bool
) -> str:
    """The call of `play` that restores `match`. What is at its default is left out.

    >>> from nimkit import Sticks, mod4
    >>> play_code(Match(Sticks(12), moves=[1, 3]), mod4, computer_starts=False)
    'nk.play(nk.Sticks(12), nk.mod4, moves=[1, 3])'
    """
    game = match.game
    ours = type(game).__module__.startswith("nimkit.")
    parts = ["nk." * ours + repr(game), "" if opponent is perfect else _strategy_code(opponent)]
    if match.start != game.start:
        parts.append(f"position={match.start!r}")
    parts.append(f"moves={list(match.moves)!r}")
    parts += [f"{name}={value}" for name, value in options.items() if value != DEFAULTS[name]]
    if player is not None and _strategy_code(player):
        parts.append(f"player={_strategy_code(player)}")
    return f"nk.play({', '.join(filter(None, parts))})"


def _strategy_code(strategy: Strategy | None) -> str:
    """Nothing for a strategy that has no name to call it by."""
    if strategy is None:
        return "None"
    named = (
        strategy is newell_simon or isinstance(strategy, Lookahead) or inspect.isfunction(strategy)
    )
    if named and is_built_in(strategy):
        return f"nk.{name_of(strategy)}"
    notebook = vars(sys.modules["__main__"])
    names = [name for name, held in list(notebook.items()) if held is strategy and name[0] != "_"]
    name = name_of(strategy)
    if name in names or (not names and inspect.isfunction(strategy) and name != "lambda"):
        return name
    return names[0] if names else ""
