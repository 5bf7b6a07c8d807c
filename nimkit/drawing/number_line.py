"""A game on whole numbers as a number line, with an arrow for each move."""

from itertools import pairwise
from math import atan2, cos, pi, sin

from nimkit.core.errors import NimkitError, TooBig
from nimkit.core.game import Game, Position
from nimkit.core.game_check import check_rules
from nimkit.core.solver.solution import solver_for
from nimkit.core.support.prose import listing
from nimkit.core.turns import Turns
from nimkit.core.validation import legal_moves
from nimkit.drawing.boards import has_payoffs, rules_words
from nimkit.drawing.maps import colours_of, positions_to_map, result_labels
from nimkit.drawing.scene import Line, Scene, Text, circle, text_width

LONGEST, MOST_ARROWS = 30, 250
RADIUS, MARGIN, PIECES = 19, 34, 20  # an arc is drawn in so many straight pieces


def number_line(game: Game, start: Position) -> Scene:
    """Best moves arch over the line. Those from a losing position hang under it."""
    if type(start) is not int:
        raise NimkitError(
            "A number line needs a game on whole numbers, such as nk.Sticks(12): "
            "use nk.plot_tree(game) for any other."
        )
    numbers = positions_to_map(game, start)
    turns = Turns(game)
    for n in numbers:
        turns.insist_on_alternation(n, legal_moves(game, n), "The proof on a number line needs")
    moves = [(n, after) for n in numbers for after in legal_moves(game, n).values()]
    span = numbers[-1] - numbers[0]
    if span > LONGEST or len(moves) > MOST_ARROWS:
        raise TooBig(
            f"A number line has room for the numbers up to {LONGEST}, and {MOST_ARROWS} arrows: "
            "start from a smaller one, or use nk.plot_positions(game)."
        )
    labels, solver = result_labels(game, numbers), solver_for(game)
    pitch = max(2 * RADIUS + 6, min(80, 960 / max(span, 1)))
    reach = _rise(pitch * max((abs(n - after) for n, after in moves), default=0)) + RADIUS + 8
    scene = Scene(max(560, span * pitch + 2 * MARGIN), 2 * reach)
    x = {n: scene.width / 2 + (n - numbers[0] - span / 2) * pitch for n in numbers}
    scene.add(Line(x[numbers[0]], reach, x[numbers[-1]], reach, "faint", 2))
    with solver.working():
        worth = {move: -solver.value(move[1]) for move in moves}
        best = {move for move in moves if worth[move] == solver.value(move[0])}
    for n, after in sorted(dict.fromkeys(moves), key=best.__contains__):
        word = labels.words[n]
        colour = "faint" if (n, after) not in best else word if word.isalpha() else "focus"
        way = 1 if word == "loss" else -1
        scene.add(*_arrow(x[n], x[after], reach + way * RADIUS, way, colour, abs(n - after)))
    for n, word in labels.words.items():
        fill, ink = colours_of(word)
        size = min(19, 30 / text_width(str(n), 1, True))
        scene.add(circle(x[n], reach, RADIUS, fill, "soft", 1))
        scene.add(Text(x[n], reach, str(n), size, ink, True))
        if not word.isalpha():
            scene.add(Text(x[n], reach + RADIUS + 14, word, 16))
    scene.alt = f"A number line with an arrow for each of {len(moves)} moves. {labels.summary}"
    key = _key(labels.words)
    if has_payoffs(game):
        key = f"{labels.key} Bold arrows are best moves."
    scene.add_caption(f"{rules_words(game)} {key} {check_rules(game)}", 16)
    return scene


def _key(words: dict[int, str]) -> str:
    draws = " A bold grey one keeps a draw." if "draw" in words.values() else ""
    losing = listing((n for n in words if words[n] == "loss"), "and", LONGEST + 1) or "none"
    return (
        f"Losing for the player about to move: {losing}. Under the line: every move from "
        "a losing position leaves a winning one. Over it: a green arrow goes from a winning "
        f"position to a losing one. Faint arrows are mistakes.{draws}"
    )


def _rise(length: float) -> float:
    return 14 + 1.25 * float(length**0.75)


def _arrow(x: float, to_x: float, y: float, way: int, colour: str, length: int) -> list[Line]:
    """An arc that bulges up (`way` is -1) or down. Longer ones land further round a circle."""
    rise, towards = way * _rise(abs(to_x - x)), 1 if to_x > x else -1
    inset = towards * (max(-12, 28 - 13 * length) if length else 11)  # no length is a loop
    x, to_x = x + inset, to_x - inset
    y -= way * inset**2 / (2 * RADIUS)  # to stay on the circle
    shares = [piece / PIECES for piece in range(PIECES + 1)]
    points = [(x + (to_x - x) * t, y + rise * 4 * t * (1 - t)) for t in shares]
    thick, head = (1.3, 7) if colour == "faint" else (2.6, 10)
    lines = [Line(*a, *b, colour, thick) for a, b in pairwise(points)]
    back = atan2(points[-2][1] - y, points[-2][0] - to_x)
    for angle in (back - pi / 7, back + pi / 7):
        lines.append(Line(to_x, y, to_x + head * cos(angle), y + head * sin(angle), colour, thick))
    return lines
