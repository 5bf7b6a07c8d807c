"""`save_question`: an instructor's own tree or position, as a question and its key."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from nimkit.classroom.worksheets.printing import write_with_key
from nimkit.classroom.worksheets.problems import AVERAGE, BACK_UP, CROSS_OUT, Problem
from nimkit.core.dice import has_dice
from nimkit.core.errors import TooBig
from nimkit.core.game import Game
from nimkit.core.support.tool_cache import caching
from nimkit.drawing.boards import rules_words
from nimkit.drawing.pdf import pdf_path
from nimkit.drawing.trees.fitting import TreeFitter

LONGEST_TEXT = 1_200


def save_question(
    game: Game,
    position: Any = None,
    *,
    out: str | Path = "question.pdf",
    text: str | None = None,
    prune: bool = False,
    depth: int | None = None,
    symmetry: bool | None = None,
    evaluate: Callable[..., float] | None = None,
    order: Any = None,
    cut_ties: bool = True,
    max_is: str = "mover",
    paper: str = "a4",
) -> tuple[Path, Path]:
    """Write a tree to fill in, and beside it the key: question.pdf and question-key.pdf.

    With `prune` it asks for alpha-beta, and otherwise for minimax. `text` is your own wording,
    `paper` is "a4" or "letter", and the rest are as in `plot_tree`. Gives both paths.
    """
    if len(str(text)) > LONGEST_TEXT:
        raise TooBig(f"That text would crowd out the tree: use at most {LONGEST_TEXT:,} letters.")
    steering = {"evaluate": evaluate, "order": order, "cut_ties": cut_ties}
    fitter = partial(TreeFitter, game, position, prune=prune, max_is=max_is, **steering)
    with caching():
        blank = fitter(values=False).fit(depth, symmetry)
        pictures = blank.draw(), fitter(values=True).fit(blank.depth, blank.merged).draw()
    for scene, caption in pictures:
        scene.add_caption(caption)
    task = CROSS_OUT.format(cuts="≥" if cut_ties else ">") if prune else BACK_UP
    if has_dice(game):
        task = f"{AVERAGE} {'Below it, α and β start afresh. ' * prune}{task}"
    usual = f"{rules_words(game)} {task}"
    problem = Problem(usual if text is None else str(text), pictures[0][0], pictures[1][0])
    title = "Alpha-beta" if prune else "Expectimax" if has_dice(game) else "Minimax"
    return write_with_key(title, {"": [problem]}, pdf_path(out, "question.pdf"), paper)
