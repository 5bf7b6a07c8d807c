"""Run All on each solved lesson, in a fresh kernel: under 15 s and 300 MB."""

import tempfile
import time

import nbformat
from nbclient import NotebookClient

from tests.benchmarks.measure import verdict
from tests.notebooks.files import PROJECT, SOLVED, read

PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3)"  # Linux


def run():
    met = []
    for path in [*SOLVED, PROJECT]:
        notebook = read(path)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        with tempfile.TemporaryDirectory() as folder:
            began = time.perf_counter()
            NotebookClient(notebook, timeout=60, resources={"metadata": {"path": folder}}).execute()
            seconds = time.perf_counter() - began
        megabytes = float(notebook.cells[-1].outputs[0].text)
        met.append(seconds < 15 and megabytes < 300)
        print(f"{path.stem:26}{seconds:5.1f} s {megabytes:4.0f} MB: {verdict(met[-1])}")
    return all(met)
