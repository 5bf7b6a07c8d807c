"""Answer a guess about the losing piles with its smallest counterexample."""

import ast
import re
from collections.abc import Callable
from typing import Any

from nimkit.games.calling import bind, name_of
from nimkit.games.checks import is_bool
from nimkit.games.errors import NimkitError, brief
from nimkit.games.game import Game
from nimkit.referee.exercises import Feedback
from nimkit.solvers.solution import solver_for
from nimkit.strategies.guard import attempt, watch
from nimkit.strategies.slips import Slip, is_blank
from nimkit.strategies.watched import Watched

LAST_PILE = 1_000
MEANINGS = {True: True, False: False, "loss": True, "losing": True, "win": False, "winning": False}
IN_WORDS = {  # for a student who has yet to meet %
    r"(?:multiples? of|divisible by) (?P<k>\d+)": r"(n % \g<k> == 0)",
    r"even\b": "(n % 2 == 0)",
    r"odd\b": "(n % 2 == 1)",
}
# Words must make a whole clause about n, or Python would read "n - 1 is even" with its own `is`.
CLAUSE = r"(?P<joint>^|\(|\b(?:and|or|not) )(?<!is not )(?:n is (?P<denial>not )?(?:an? )?)?"
# A typed formula may only do sums: under Voilà, whoever types it must not get to run code.
SHAPES = (ast.Expression, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Load)
COLLECTIONS = (ast.Tuple, ast.List, ast.Set)
SUMS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod)
ALLOWED = (*SHAPES, *COLLECTIONS, *SUMS, ast.boolop, ast.unaryop, ast.cmpop)


def check_conjecture(game: Game, is_losing: Callable[[int], Any] | str) -> Feedback:
    """Try a guess on the piles from 0 to 1,000. It should be True for just the losing ones.

    >>> from nimkit import Sticks
    >>> check_conjecture(Sticks(), "n % 2 == 0")
    Not yet. The smallest counterexample is 2: your conjecture calls it losing, but it is winning.
    """
    if isinstance(is_losing, str):
        guess, name = _read_formula(is_losing), "your conjecture"
    else:
        guess, name = bind(game, is_losing, "conjecture"), name_of(is_losing)
    student, solver = _Conjecture(name, 5), solver_for(game)

    def ask(pile: int) -> bool:
        answer = attempt(student, pile, lambda: guess(pile))
        is_meant = isinstance(answer, str) or is_bool(answer)
        if not is_meant or answer not in MEANINGS:
            cure = "make it True for a losing pile and False for a winning one"
            blank = is_blank(answer) and not pile
            raise student.slip(pile, f"gave {brief(answer)}: {cure}", blank=blank)
        return MEANINGS[answer]

    piles = range(LAST_PILE + 1)
    try:
        said = watch(lambda: [ask(pile) for pile in piles])
    except Slip as slip:
        return Feedback(False, "Not attempted yet." if slip.blank else "Not yet.", str(slip))
    wrong = [pile for pile in piles if said[pile] != (solver.value(pile) < 0)]
    if not wrong:
        evidence = (
            f"No pile from 0 to {LAST_PILE:,} is a counterexample. That is evidence, not proof."
        )
        return Feedback(True, "It holds.", evidence)
    called, truth = ("losing", "winning") if said[wrong[0]] else ("winning", "losing")
    flipped = " It is the wrong way round everywhere: True should mean losing." * (
        len(wrong) == len(piles)
    )
    found = f"your conjecture calls it {called}, but it is {truth}.{flipped}"
    return Feedback(False, "Not yet.", f"The smallest counterexample is {wrong[0]}: {found}")


class _Conjecture(Watched):
    def lead(self, subject: Any) -> str:
        return f"For pile {subject}, {self.name}"


def _read_formula(typed: str) -> Callable[[int], Any]:
    text = re.sub(
        r"^\s*(lambda n\s*:|return\b)", "", typed.lower().replace("×", "*").replace("−", "-")
    )
    text = re.sub(r"(?<![=!<>])=(?!=)", "==", text.replace("mod", "%")).strip()
    for words, formula in IN_WORDS.items():
        text = re.sub(CLAUSE + words, r"\g<joint>\g<denial>" + formula, text)
    try:
        tree = ast.parse(text, mode="eval") if len(text) <= 200 else None
    except (SyntaxError, ValueError):
        tree = None
    if tree is None or not all(map(_is_allowed, ast.walk(tree))):
        raise NimkitError(
            f"{brief(typed)} cannot be read: write a test of n, such as “n is a multiple of 5”, "
            "“n > 5 and n < 9” or “n % 7 in (0, 2)”."
        )
    code = compile(tree, "<formula>", "eval")
    return lambda n: eval(code, {"__builtins__": {}}, {"n": n})


def _is_allowed(node: ast.AST) -> bool:
    if isinstance(node, ast.Name):
        return node.id == "n"
    if isinstance(node, ast.Constant):
        return type(node.value) is int
    if isinstance(node, ast.BinOp):  # [0] * 999999999999 would fill the memory
        sides = [*ast.walk(node)]
        return not any(isinstance(each, ast.Tuple | ast.List) for each in sides)
    return isinstance(node, ALLOWED)
