"""One line of code that sets a game up again on a board."""

import inspect
import sys

from nimkit.core.game import Game
from nimkit.core.match import Match
from nimkit.core.strategy import Strategy, is_built_in, is_ours, name_of
from nimkit.strategies.expert import expert
from nimkit.strategies.monte_carlo import MonteCarlo
from nimkit.strategies.rule_list import Rules
from nimkit.strategies.simple import Lookahead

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
    games = getattr(game, "parts", [game]) if is_ours(game) else [game]  # a sum has parts
    game_code = " + ".join(map(_game_code, games))
    opponent_code, player_code = _strategy_code(opponent), _strategy_code(player)
    parts = [game_code, "" if opponent is expert else opponent_code]
    if match.start != game.start:
        parts.append(f"position={match.start!r}")
    parts.append(f"moves={list(match.moves)!r}")
    parts += [f"{name}={value}" for name, value in options.items() if value != DEFAULTS[name]]
    stand_ins = [] if opponent_code else [f"expert plays in place of {name_of(opponent)}"]
    if not player_code:
        stand_ins.append(f"you play in place of {name_of(player)}")
    elif player is not None:
        parts.append(f"player={player_code}")
    code = f"nk.play({', '.join(filter(None, parts))})"
    return f"{code}  # {'; '.join(stand_ins)}" if stand_ins else code


def _game_code(game: Game) -> str:
    is_public = vars(sys.modules["nimkit"]).get(type(game).__name__) is type(game)
    return f"nk.{game!r}" if is_public else repr(game)


def _strategy_code(strategy: Strategy | None) -> str:
    """Nothing for a strategy that has no name to call it by, and cannot be made again."""
    if strategy is None:
        return "None"
    name, home = name_of(strategy), str(getattr(strategy, "__module__", "")).rpartition(".")[2]
    if vars(sys.modules["nimkit"]).get(name) is strategy:
        return f"nk.{name}"
    if inspect.isfunction(strategy) and is_built_in(strategy):
        return f"nk.{home}.{name}"  # as in nk.rules.win
    if isinstance(strategy, MonteCarlo):
        return f"nk.{name}"
    if isinstance(strategy, Lookahead | Rules):
        parts = [_strategy_code(part) for part in strategy.parts]
        if not all(parts):
            return ""
        if isinstance(strategy, Rules):
            return f"nk.Rules([{', '.join(parts)}])"
        return f"nk.lookahead({', '.join([str(strategy.depth), *parts])})"
    # A lambda, or a function made inside another, cannot be called by its name.
    return name if str(getattr(strategy, "__qualname__", "")).isidentifier() else ""
