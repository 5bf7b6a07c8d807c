"""The site: its size, the time from the link to a first move, and Run All on each lesson."""

import tempfile
import time
from pathlib import Path

from nimkit.classroom.site.build import build_site
from tests.classroom.site.hosting import Visitor, hosted
from tests.classroom.site.pyodide import assemble
from tests.classroom.site.test_site import code_for_students
from tests.notebooks.files import PROJECT, SOLVED
from tests.widgets.browser.jupyter import button, chromium, says


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def first_move(student):
    began = time.perf_counter()
    student.visit()
    student.command("notebook:run-all-cells")
    board = student.page.locator(".nk").first
    button(board, "Take 2").click()
    says(board, "leaving 16")
    return time.perf_counter() - began


def run():
    with tempfile.TemporaryDirectory() as scratch:
        site, pyodide = Path(scratch, "www/games"), assemble(Path(scratch))
        build_site(site, [], pyodide)
        print(f"the site, without Pyodide: {megabytes(site) - megabytes(pyodide):.0f} MB")
        with chromium() as browser, hosted(site) as server:
            student = Visitor(browser, server)
            seconds, fetched = first_move(student), sum(map(len, server.sent.values())) / 1e6
            print(f"first move: {seconds:.0f} s, after {fetched:.0f} MB, without matplotlib")
            for path in [*SOLVED, PROJECT]:
                cells = [cell.source for cell in code_for_students(path)]
                began = time.perf_counter()
                student.replace_cells(["%reset -f", *cells])
                print(f"{path.stem:26}{time.perf_counter() - began:5.1f} s")
