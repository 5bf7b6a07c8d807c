"""What nbval cannot see: drift, leaks, missing outputs, and the shape of a lesson."""

import json
import re
from fractions import Fraction
from itertools import combinations

import ipywidgets
import pytest

import nimkit as nk
from nimkit.classroom.notebooks.cells import tags
from nimkit.classroom.notebooks.solved import SOLUTION, Lesson
from tests.notebooks.files import NOTEBOOKS, SOLVED, read

pytestmark = pytest.mark.slow
EVERY = sorted(NOTEBOOKS.glob("*.ipynb")) + sorted(NOTEBOOKS.glob("instructors/*.ipynb"))
WITH_EXERCISES = [path for path in SOLVED if "02" <= path.name[:2] <= "99"]
OWN_CHART = re.compile(r"\b(plt\.(?!show\b)|ax\.)\w+\(")  # plain matplotlib gives no alt text


def name(path):
    return path.relative_to(NOTEBOOKS).as_posix()


def shown(cell):
    outputs = cell.get("outputs", ())
    return "\n".join(
        each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs
    )


def graded(notebook, kind):
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [cell for cell in cells if cell.metadata.get("nbgrader", {}).get(kind)]


def test_the_start_notebook_links_to_the_whole_course():
    index = "".join(cell.source for cell in read(NOTEBOOKS / "00-start-here.ipynb").cells)
    assert re.findall(r"\| \[.*?\]\((.*?\.ipynb)\)", index) == [path.name for path in SOLVED]
    assert len(SOLVED) == 13


@pytest.mark.parametrize("path", SOLVED, ids=name)
def test_the_students_version_has_not_drifted(path):
    def content(notebook):
        return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    saved, fresh = read(NOTEBOOKS / path.name), Lesson(path).blank
    assert content(saved) == content(fresh), "run: python -m nimkit.commands.refresh"
    assert saved.metadata.nimkit.lesson == path.stem


@pytest.mark.parametrize("path", SOLVED, ids=name)
def test_no_solution_or_answer_leaks(path):
    student = read(NOTEBOOKS / path.name)
    everything = " ".join(" ".join(cell.source + shown(cell) for cell in student.cells).split())
    solutions = [found[0] for cell in read(path).cells for found in SOLUTION.finditer(cell.source)]
    assert solutions
    for solution in solutions:
        assert " ".join(" ".join(solution.splitlines()[1:-1]).split()) not in everything
    assert "### BEGIN" not in everything
    assert not [cell.source for cell in student.cells if "reveal" in tags(cell) and cell.outputs]


@pytest.mark.parametrize("path", SOLVED, ids=name)
def test_an_untouched_exercise_says_not_attempted(path):
    for cell in graded(read(NOTEBOOKS / path.name), "grade"):
        assert "not attempted yet" in shown(cell).lower(), cell.source
    assert all("\nassert " in cell.source for cell in graded(read(path), "grade"))


@pytest.mark.parametrize("path", WITH_EXERCISES, ids=name)
def test_the_shape_of_a_lesson(path):
    student = read(NOTEBOOKS / path.name)
    prose = "\n".join(cell.source for cell in student.cells if cell.cell_type == "markdown")
    exercises, stretches = prose.count("### Exercise"), prose.count("### Stretch")
    assert re.match(r"# \d\d .*\n\n\*\*.*\?\*\*", prose)
    assert student.cells[1].source.startswith("student_name")
    assert 3 <= exercises <= 5 and 1 <= stretches <= 4  # some may be under "If you have time"
    assert prose.count("<summary>Hint") == len(graded(student, "grade")) == exercises + stretches
    assert all(f"## {part}" in prose for part in ("Play", "Predict", "Build", "Check", "Exit"))
    assert student.cells[-2].source.startswith("## Who found this")
    assert "Download" in student.cells[-1].source
    assert any("reveal" in tags(cell) for cell in student.cells)


@pytest.mark.parametrize("stem", ["00-start-here", "01-beat-the-machine"])
def test_the_secret_is_kept(stem):
    cells = read(NOTEBOOKS / f"{stem}.ipynb").cells
    everything = " ".join(cell.source + shown(cell) for cell in cells)
    assert not re.search(r"\bmod|% ?4|multiple|remainder|divisible|fours?\b", everything, re.I)


@pytest.mark.parametrize("path", EVERY, ids=name)
def test_outputs_are_saved_and_clean(path):
    notebook, unsaved = read(path), {"live"} | ({"reveal"} if path.parent == NOTEBOOKS else set())
    for cell in notebook.cells:
        if cell.cell_type == "code" and not tags(cell) & unsaved:
            assert cell.execution_count, cell.source
            kinds = [kind for output in cell.outputs for kind in output.get("data", ())]
            assert "image/png" in kinds or not re.search(r"^plt\.show", cell.source, re.M)
            assert "text/html" in kinds or not re.search(
                r"^nk\.(play|check|what_if)\(", cell.source, re.M
            )
            assert not [
                each
                for each in cell.outputs
                if each.output_type == "error" or each.get("name") == "stderr"
            ]
            if "image/png" in kinds and not OWN_CHART.search(cell.source):
                assert re.search(r'<img alt=\\"\w', json.dumps(cell.outputs)), cell.source
    saved = path.read_text(encoding="utf-8")
    assert not re.search(r"svg\+xml|vnd\.jupyter\.widget|ipykernel_|site-packages| at 0x", saved)


@pytest.mark.parametrize("path", SOLVED, ids=name)
def test_a_check_cell_is_one_short_line(path):
    for cell in graded(read(NOTEBOOKS / path.name), "grade"):
        assert re.fullmatch(r'\w+ = nk\.check_exercise\("[\w ]+"[\w, ]{1,40}\)', cell.source)


def run_cell(stem, cell_id, **names):
    """Run one of the students' cells, given what it needs from those above. Give all its names."""
    [cell] = [cell for cell in read(NOTEBOOKS / f"{stem}.ipynb").cells if cell.id == cell_id]
    exec(cell.source, names := {"nk": nk, "widgets": ipywidgets} | names)
    return names


def stick_widget(my_move):
    """A function that presses buttons in lesson 02's game, and gives the sticks and the message."""
    names = run_cell("02-work-backwards", "stick-widget", my_move=my_move)
    buttons = {button.description: button for button in names["buttons"]}

    def press(*takes):
        for take in takes:
            buttons[f"Take {take}"].click()
        return names["picture"].value.count("┃"), names["message"].value

    return press


def test_the_stick_widget_plays_the_students_strategy_to_the_end():
    press = stick_widget(lambda n: n % 4 or 1)
    sticks, message = press(2)
    assert sticks == 16 and "19" in message and "took 3" in message
    sticks, message = ending = press(3, 3, 3, 3)
    assert sticks == 0 and "It wins" in message and press(1) == ending
    press = stick_widget(lambda n: n % 4 or 1)
    assert press(1, 3, 3, 3, 3)[0] == 3
    assert press(3) == press(1) == (0, "<big>You win!</big>")


@pytest.mark.parametrize("reply", [0, 4, None, "1", NotImplementedError(), ZeroDivisionError()])
def test_the_stick_widget_keeps_the_pile_when_the_strategy_fails(reply):
    def my_move(n):
        if isinstance(reply, Exception):
            raise reply
        return reply

    sticks, message = stick_widget(my_move)(1)
    assert sticks == 21 and "At 20, my_move" in message and repr(reply).strip("'()") in message


def test_nobody_takes_more_sticks_than_the_widget_has():
    press = stick_widget(lambda n: [min(n, 2)])  # a list, as the check allows
    assert press(3, 3, 3, 3) == press(2) and press()[0] == 1


def test_undo_takes_a_point_off_the_scoreboard_and_restart_does_not():
    game = nk.TicTacToe()
    names = run_cell("04-tic-tac-toe-by-rules", "scoreboard", game=game, cautious=None)
    scoreboard, board = names["with_scoreboard"](nk.play(game, None)).children
    won = [0, 3, 1, 4, 2]
    for moves, points in [(won, 1), (won[:3], 0), (won, 1), ([], 1), (won, 2), ([4], 2)]:
        board.set_trait("match", nk.Match(game, moves=moves))
        assert re.findall(r": (\d+)", scoreboard.value) == [str(points), "0", "0"]


def test_a_demonstration_keeps_its_script_its_code_and_its_answer_out_of_sight():
    cells = read(NOTEBOOKS / "instructors/demonstrations.ipynb").cells[2:]
    for words, code in zip(cells[::2], cells[1::2], strict=True):
        assert re.fullmatch(r"## \d+\. .*\n\n<details>(?s:.*)</details>", words.source)
        assert code.metadata.jupyter.source_hidden and "assert" not in code.source
        assert not re.search(r"Beatable|nim-sum|Place|\*2|depth 4|on average", shown(code))
    assert len(cells) == 2 * 14


def test_what_the_demonstrations_say_is_true():
    assert nk.solve(nk.Nim(3, 4, 5), method="general").best_moves() == [(0, 2)]
    players = [nk.perfect, nk.newell_simon, nk.lookahead(2), nk.random_move]
    ranking = nk.tournament(nk.TicTacToe(), players).ranking
    assert [entry.name for entry in ranking if entry.losses == 0] == ["newell_simon", "perfect"]
    assert ranking[0].points > ranking[1].points
    parts = nk.Sticks(6), nk.Sticks(5, take=[1, 2])
    assert [nk.grundy(part) for part in parts] == [2, 2]
    assert nk.solve(sum(parts), method="general").value() == -1
    rack = nk.ConnectFour()
    for column, after in rack.moves(nk.Match(rack, moves=[3, 3, 2]).position).items():
        assert (nk.minimax(rack, after, depth=3).value == 1) == (column not in (1, 4))
        assert column in (1, 4) or nk.mcts(2000)(rack, after) in nk.lookahead(3)(rack, after)
    opening = nk.Match(rack, moves=[3, 3, 2])
    assert nk.lookahead(3)(rack, opening.position) == list(range(7))
    assert nk.lookahead(4)(rack, opening.position) == [1, 4]
    assert opening.after(3).after(4).after(1).after(5).over
    solved = nk.solve(nk.TicTacToe())
    assert (solved.value("X.OOOX.X."), solved.best_moves("X.OOOX.X.")) == (0, [6])
    cells = read(NOTEBOOKS / "instructors/demonstrations.ipynb").cells
    names = {"nk": nk, "HTML": str, "ask": lambda question, answer: None}
    exec(cells[25].source, names)
    coin, die = (nk.solve(nk.NumberTree([names[each]])).value() for each in ("coin", "die"))
    assert (coin, die) == (Fraction(9, 2), 5)
    assert re.findall(r"<b>([\d.]+)</b>", names["averages"]) == ["5", "4.5", "4"]
    assert nk.solve(names["bet"]).best_moves() == ["die"]
    against_an_opponent = nk.NumberTree({"keep": 4, "coin": [8, 1], "die": [30, 0]})
    assert nk.solve(against_an_opponent).best_moves() == ["keep"]


def test_three_numbers_that_make_15_are_tic_tac_toe():
    names = run_cell("instructors/demonstrations", "de-27", ask=lambda *views: None)
    magic, game = names["MAGIC"], nk.TicTacToe()
    fifteens = {frozenset(three) for three in combinations(range(1, 10), 3) if sum(three) == 15}
    assert {frozenset(magic[cell] for cell in line) for line in game.lines} == fifteens
    marks = {"royalblue": "X", "darkorange": "O", None: "."}
    board = "".join(marks[names["PICKED"].get(number)] for number in magic)
    assert nk.solve(game).best_moves(board) == nk.forks(game, board, "X") == [magic.index(6)]
    for ax in (names["in_a_row"](), names["on_the_square"]()):
        assert min(text.get_size() for text in [ax.title, *ax.texts]) * ax.figure.dpi / 72 >= 16


def test_the_morris_demonstration():
    game = run_cell("instructors/demonstrations", "de-29", ask=lambda *views: None)["Morris"]()
    solved = nk.solve(game)
    assert [-solved.value(game.moves(game.start)[cell]) for cell in (0, 1, 4)] == [0, -1, 1]
    assert solved.distance() == 9


def test_the_first_game_can_be_won_as_the_start_notebook_says():
    assert "nk.play(nk.Sticks(21)" in read(NOTEBOOKS / "00-start-here.ipynb").cells[3].source
    assert nk.solve(nk.Sticks(21)).value() == 1
