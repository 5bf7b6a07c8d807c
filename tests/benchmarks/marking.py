"""`nimkit mark` on a class of 30 and one of 300, in which some answers are wrong."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from tests.benchmarks.measure import verdict
from tests.classroom.marking.submissions import ACCIDENTS, handed_in, predicts, zipped

WRONG = {
    "labels": [None, "my_labels = dict(enumerate('LWWWLWWW'))"],
    "is_losing": ["def is_losing(n):\n    return n in [0, 4, 8, 12]", "def is_losing(n)\n    1"],
    "my_move": ["def my_move(n):\n    return n % 4"] * 2 + ["def my_move(n):\n    return 1"],
    "moves_left": [None, None, "def moves_left(n):\n    return n // 2"],
}
EXITS = [
    "Multiples of 6, because you can always make the two moves add up to 6.",
    "0, 6, 12 and so on. From those every move leaves a winning pile, and from any other you can "
    "take the remainder.",
    "multiples of 5?",
    None,
]


def downloads(size):
    """A model-made class, under Canvas's names."""
    random, files = Random(0), {}
    for number in range(1, size + 1):
        answers = {
            name: random.choice(all_of) for name, all_of in WRONG.items() if random.random() < 0.35
        }
        guess = predicts(random.choice(["winning", "losing", "Losing", "lose", "no idea"]))
        accident = ACCIDENTS["check pasted"] if number % 10 == 0 else guess
        work = handed_in(
            f"Student {number}", accident=accident, exit=random.choice(EXITS), **answers
        )
        files[f"student_{number}_{5000 + number}_work.ipynb"] = work
    return files


def seconds_to_mark(size):
    """The first time, and again with nothing changed."""
    with tempfile.TemporaryDirectory() as folder:
        heap, times = zipped(Path(folder, "class.zip"), downloads(size)), []
        for _ in range(2):
            began = time.perf_counter()
            command = [sys.executable, "-m", "nimkit", "mark", heap]
            told = subprocess.check_output(command, cwd=folder, text=True)
            times.append(time.perf_counter() - began)
            assert f"has marks for {size} submissions" in told
        return times


def run():
    (few, few_again), (many, many_again) = seconds_to_mark(30), seconds_to_mark(300)
    print(f"30 submissions: {few:.0f} s, target 120 s: {verdict(few < 120)}")
    print(
        f"300 submissions: {many:.0f} s, {many / few:.1f} times that: {verdict(many <= 10 * few)}"
    )
    print(f"Again, with nothing changed: {few_again:.0f} s and {many_again:.0f} s")
    return few < 120 and many <= 10 * few
