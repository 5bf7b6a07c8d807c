"""Where the notebooks are."""

from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
SOLVED = [p for p in sorted(NOTEBOOKS.glob("instructors/*.ipynb")) if p.stem != "demonstrations"]
TEMPLATE = NOTEBOOKS / "instructors/your-own/template.ipynb"
RELEASED = Path(__file__).with_name("released")  # the solved lessons' code, in format 1


def read(path):
    return nbformat.read(path, as_version=4)
