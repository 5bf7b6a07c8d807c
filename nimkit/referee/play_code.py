"""One line of code that sets a game up again on a board."""

import inspect
import sys

from nimkit.games.calling import name_of
from nimkit.games.match import Match
from nimkit.strategies.lookahead import Lookahead
from nimkit.strategies.perfect import perfect
from nimkit.strategies.player import Strategy, is_built_in
from nimkit.strategies.rule_list import EIGHT, Rules, newell_simon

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
    opponent_code, player_code = _strategy_code(opponent), _strategy_code(player)
    parts = ["nk." * ours + repr(game), "" if opponent is perfect else opponent_code]
    if match.start != game.start:
        parts.append(f"position={match.start!r}")
    parts.append(f"moves={list(match.moves)!r}")
    parts += [f"{name}={value}" for name, value in options.items() if value != DEFAULTS[name]]
    stand_ins = [] if opponent_code else [f"perfect plays in place of {name_of(opponent)}"]
    if not player_code:
        stand_ins.append(f"you play in place of {name_of(player)}")
    elif player is not None:
        parts.append(f"player={player_code}")
    code = f"nk.play({', '.join(filter(None, parts))})"
    return f"{code}  # {'; '.join(stand_ins)}" if stand_ins else code


def _strategy_code(strategy: Strategy | None) -> str:
    """Nothing for a strategy that has no name to call it by, and cannot be made again."""
    if strategy is None:
        return "None"
    name = name_of(strategy)
    if strategy in EIGHT:
        return f"nk.rules.{name}"
    if (strategy is newell_simon or inspect.isfunction(strategy)) and is_built_in(strategy):
        return f"nk.{name}"
    notebook = vars(sys.modules["__main__"])
    names = [each for each, held in list(notebook.items()) if held is strategy and each[0] != "_"]
    if name in names or (not names and _is_defined_at_the_top(strategy)):
        return name
    return names[0] if names else _making_code(strategy)


def _making_code(strategy: Strategy) -> str:
    """The call that makes a `lookahead` or a list of `Rules`, if each part has a name."""
    if not isinstance(strategy, Lookahead | Rules):
        return ""
    parts = [_strategy_code(part) for part in strategy.parts]
    if not all(parts):
        return ""
    if isinstance(strategy, Lookahead):
        return f"nk.lookahead({', '.join([str(strategy.depth), *parts])})"
    return f"nk.Rules([{', '.join(parts)}])"


def _is_defined_at_the_top(strategy: Strategy) -> bool:
    """A lambda, or a function made inside another, cannot be called by its name."""
    return inspect.isfunction(strategy) and strategy.__qualname__.isidentifier()
