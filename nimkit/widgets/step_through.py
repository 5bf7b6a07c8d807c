"""`step_through`: minimax or alpha-beta, one step and one sentence at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, brief, yes_or_no
from nimkit.core.game import Game, Position
from nimkit.core.game_check import check_rules
from nimkit.core.searches.log import Search
from nimkit.core.searches.minimax import alphabeta, minimax
from nimkit.core.support.prose import count
from nimkit.core.support.tool_cache import caching
from nimkit.core.validation import legal_moves, read_position
from nimkit.drawing.boards import look
from nimkit.drawing.html import Content, tag
from nimkit.drawing.scene import Scene, Text, wrap
from nimkit.drawing.trees.search_tree import DEEPEST, SearchTree, is_short, short_search
from nimkit.drawing.trees.solved_tree import MOST_NODES
from nimkit.referee.feedback import UNTRIED, Feedback
from nimkit.referee.guard.student_errors import StudentError
from nimkit.referee.own_search import OwnSearch
from nimkit.widgets.controls import Controls, frame, note, row, status
from nimkit.widgets.digests import digest
from nimkit.widgets.narration import narrate, narrate_own
from nimkit.widgets.quiz import Question, question_before, quiz_steps
from nimkit.widgets.view import View

FEW_STEPS, MOST_PAGES = 120, 300
WIDEST_TREE, WIDEST_FAMILY, TALLEST_FAMILY = 1_000, 660, 276  # on a small screen
NO_QUESTION = "No question at this step."
PAUSE = 1_400  # milliseconds between steps while it plays


def step_through(
    game: Game,
    position: Any = None,
    *,
    prune: bool = True,
    depth: int | None = None,
    evaluate: Callable[..., float] | None = None,
    order: Any = None,
    symmetry: bool = False,
    cut_ties: bool = True,
    quiz: bool = False,
    search: Callable[..., Any] | None = None,
) -> "Stepper | Feedback":
    """Go forward and back through `alphabeta`, or through `minimax` if `prune=False`.

    `depth`, `evaluate`, `order` and `cut_ties` are as in those searches, and `symmetry=True`
    merges equivalent moves. A `quiz` asks for each backed-up value and each cut before showing it.
    `search=` plays your own `search(game, position)` instead. `.save_pdf("search.pdf")` writes
    a page for each step.

    >>> from nimkit import NumberTree
    >>> step_through(NumberTree([[3, 12], [2, 4]]))
    Search tree from [[3, 12], [2, 4]]. The search starts at the root, and MAX is to move, ...
    """
    root = read_position(game, position)
    pruning = partial(alphabeta, cut_ties=yes_or_no(cut_ties, "cut_ties"))
    algorithm = partial(pruning if yes_or_no(prune, "prune") else minimax, game, position=root)
    ours = partial(algorithm, depth=depth, evaluate=evaluate, order=order, symmetry=symmetry)
    if search is None:
        found = short_search(ours)
    elif quiz or symmetry or any(each is not None for each in (depth, evaluate, order)):
        raise NimkitError(
            "Your own search makes its own choices: with search=, leave out depth, evaluate, "
            "order, symmetry and quiz."
        )
    else:
        try:
            found = OwnSearch(search, game, root, prune, MOST_NODES)
        except StudentError as mistake:
            if mistake.unfinished:  # an exercise that is still blank must not stop Run All
                return replace(UNTRIED, details=mistake.unfinished)
            raise
    if not found or not is_short(found):
        cure = "start from a later position" if search else _what_would_do(game, root, ours)
        raise TooBig(
            f"That search is too long to show (the most is {MOST_NODES} nodes and {DEEPEST} "
            f"moves deep): {cure}."
        )
    # Hundreds of boards that are never entered would only make the tree wide and each step slow.
    whole = not look(game, root).node(None, False).width or len(found.steps) <= FEW_STEPS
    return Stepper(SearchTree(found, whole), yes_or_no(quiz, "quiz"), found)


def _what_would_do(game: Game, later: Position, search: Callable[..., Search]) -> str:
    depth = 0
    while depth < DEEPEST and short_search(search, depth=depth + 1):
        depth += 1
    cures = [f"use depth={depth}"] if depth else []
    for _ in range(20):
        moves = legal_moves(game, later)
        later = next(iter(moves.values()), later)
        if legal_moves(game, later) and short_search(search, position=later):
            return " or ".join([*cures, f"start from a later position, such as {brief(later, 80)}"])
    return " or ".join([*cures, "start from a later position"])


class Stepper(View):
    """What `step_through` shows."""

    def __init__(self, tree: SearchTree, quiz: bool, search: Search) -> None:
        super().__init__()
        self._tree, self._own = tree, search if isinstance(search, OwnSearch) else None
        self._narrate = (
            partial(narrate_own, self._own, tree) if self._own else partial(narrate, tree)
        )
        self._search = digest([(step.position, step.value) for step in tree.steps])
        self._set_quiz(quiz)
        self._begin(f"{tree.layout.game!r} {tree.steps[0].position!r} {len(tree.steps)}")

    def save_pdf(self, path: str | Path = "search.pdf") -> Path:
        """Write the whole search for slides, with a page for each step. Gives the file's path."""
        from nimkit.drawing.pdf import pdf_of, pdf_path  # matplotlib is slow to load
        from nimkit.referee.files.pdfs import write_pdfs

        out, steps = pdf_path(path, "search.pdf"), self._tree.steps
        if len(steps) > MOST_PAGES:
            raise TooBig(
                f"That would be {len(steps)} pages, and the most is {MOST_PAGES}: use a smaller "
                "depth or a later position."
            )
        with caching(self._memory):
            write_pdfs({out: pdf_of("Search", map(self._slide, range(len(steps))), len(steps))})
        return out

    def _slide(self, number: int) -> Scene:
        """Every page is the same size, so that the tree stands still as they turn."""
        steps = self._tree.steps[: number + 1]
        tree = self._tree.draw(steps, steps[-1].node)
        size = tree.width / 45
        page = Scene(tree.width, tree.height + 6.5 * size)
        for at, line in enumerate(wrap(self._narrate(steps[-1]), tree.width - size, size)):
            page.add(Text(size / 2, size * (1 + 1.3 * at), line, size, anchor="start"))
        page.place(tree, 0, 4.8 * size)
        foot = f"Step {number + 1} of {len(self._tree.steps)}. {self._tree.tally(steps)}"
        page.add(Text(size / 2, page.height - size * 0.7, foot, size * 0.8, "soft", anchor="start"))
        return page

    def _set_quiz(self, wanted: bool) -> None:
        self._steps = quiz_steps(self._tree.steps) if wanted else self._tree.steps
        self._quiz, self._done, self._tick, self._reply = wanted, 1, 0, ""
        self._answered: set[int] = set()
        self._slipped: set[int] = set()

    def _progress(self) -> Any:
        return [self._quiz, self._done, sorted(self._answered), sorted(self._slipped), self._search]

    def _summary(self, progress: Any) -> str:
        return f"Step {progress[1]}" + (
            f", with {count(len(progress[2]), 'answer')}" if progress[2] else ""
        )

    def _work(self) -> Any:
        return self._progress()[1:]

    def _restore(self, progress: Any) -> None:
        quiz, done, answered, slipped, *search = progress  # format 3 does not say which search
        if search not in ([], [self._search]):
            raise LookupError
        self._set_quiz(quiz)
        self._answered.update(answered)
        self._slipped.update(slipped)
        self._go(done)

    def _question(self, done: int) -> Question | None:
        unanswered = self._quiz and done not in self._answered
        return question_before(self._steps, done) if unanswered else None

    def _go(self, wanted: int, keep_playing: bool = False) -> None:
        """Move towards step `wanted`, but not past a question."""
        wanted = max(1, min(wanted, len(self._steps)))
        self._done = next((n for n in range(self._done, wanted) if self._question(n)), wanted)
        self._reply = ""
        self._tick = PAUSE if keep_playing and self._can_advance() else 0

    def _can_advance(self) -> bool:
        return self._done < len(self._steps) and not self._question(self._done)

    def _step(self, by: int, keep_playing: bool = False) -> None:
        self._go(self._done + by, keep_playing)

    def _answer(self, mistake: str) -> None:
        if mistake:
            self._slipped.add(self._done)
            self._reply = f"Not quite: {mistake}."
        else:
            self._answered.add(self._done)
            self._step(1)
            self._reply = f"Right. {self._words()}"

    def _words(self) -> str:
        return self._reply or self._narrate(self._steps[self._done - 1])

    def _draw(self, controls: Controls) -> Content:
        steps, question = self._steps[: self._done], self._question(self._done)
        choices = [
            controls.button(choice, partial(self._answer, mistake), f"answer {choice}")
            for choice, mistake in (question.answers.items() if question else ())
        ]
        text, tally = question.text if question else NO_QUESTION, self._tree.tally(steps)
        if self._own:
            tally += f" The route is {self._own.name}'s; the numbers come from the leaves it read."
        if answered := self._answered:
            tally += f" Right first time: {len(answered - self._slipped)} of {len(answered)}."
        asked = row(tag("span", text, aria_live="polite"), choices, class_="nk-question")
        page = [
            self._draw_buttons(controls),
            self._with_offer(status(self._words()), controls),
            row(asked, note(tally), class_="nk-apart") if self._quiz else row(),
            self._alert(check_rules(self._tree.game)),
            self._draw_tree(question),
            note("" if self._quiz else tally, "nk-question"),
            note(self._own.printed if self._own else ""),
        ]
        return tag("div", page, class_="nk-stack nk-steps")

    def _draw_tree(self, question: Question | None) -> Content:
        """The node in hand is kept in view, and so are its children if a question needs them."""
        steps, layout = self._steps[: self._done], self._tree.layout
        number = question.node if question else steps[-1].node
        scene = self._tree.draw(steps, number)
        family = scene.spots
        node, first, last = family[0], family[:2][-1], family[-1]
        wide = scene.width > WIDEST_TREE and last.x + last.width - first.x > WIDEST_FAMILY
        if question and (wide or last.y + last.height - node.y > TALLEST_FAMILY):
            layout = layout.close_up(self._tree.entered[number])
            scene = layout.draw("The node that is asked about, with its children.")
        in_view = scene.spots if question else [node]
        return frame(scene, "Tree", in_view=in_view, gutter=layout.gutter)

    def _draw_buttons(self, controls: Controls) -> Content:
        done, last, going = self._done, len(self._steps), self._can_advance()
        controls.on("tick", partial(self._step, 1, True) if self._tick else None)
        play = partial(self._step, 0) if self._tick else partial(self._step, 1, True)
        button = partial(controls.button, once=False)
        return row(
            button("Back", partial(self._step, -1) if done > 1 else None),
            button("Forward", partial(self._step, 1) if going else None),
            button("Pause" if self._tick else "Play", play if going else None, "play"),
            controls.field("Step", "range", done, lambda n: self._go(int(n)), min=1, max=last),
            tag("span", f"{done} of {last}"),
            None if self._own else controls.checkbox("Quiz", self._quiz, self._set_quiz),
        )

    def _still(self) -> tuple[Scene, str]:
        steps = self._steps[: self._done]
        return self._tree.draw(steps, steps[-1].node), self._words()
