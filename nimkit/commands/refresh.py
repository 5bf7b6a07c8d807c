"""`python -m nimkit.commands.refresh [PREFIX ...]`: run the lessons, and save their outputs.

It is for whoever changes a lesson in a copy of the repository. The solved notebooks in
notebooks/instructors/ are the source, and the students' are made from them as by `nimkit release`.
It needs Chromium and the `test` extra, to save the pictures as PNG, which GitHub can show.
"""

import os
import re
import shutil
import sys
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from PIL import Image

from nimkit.classroom.lessons import INSTRUCTORS, UNMARKED, lessons_folder
from nimkit.classroom.notebooks.cells import Notebook, as_bytes, errors_in, read_notebook
from nimkit.classroom.notebooks.solved import Lesson
from nimkit.classroom.releasing.release import for_students, with_outputs

SVG = re.compile(r'(data:image/svg\+xml;base64,[^"]+)" width="(\d+)"')


def refresh(prefixes: tuple[str, ...]) -> None:
    import matplotlib.font_manager  # noqa: F401  (building the font cache would print a warning)

    folder = lessons_folder()
    solved = folder / INSTRUCTORS
    unmarked = [folder / name for name in UNMARKED]
    for path in [*sorted(solved.glob("*.ipynb")), *solved.glob("your-own/*.ipynb"), *unmarked]:
        if path.name.startswith(prefixes or ""):
            _save(with_outputs(read_notebook(path.read_bytes()), {}), path)
            if path.parent == solved and path.stem != "demonstrations":
                _save(for_students(Lesson(path), {}), folder / path.name)


def _save(notebook: Notebook, path: Path) -> None:
    if errors := [error for cell in notebook.cells for error in errors_in(cell)]:
        sys.exit(f"{path.name} fails, with {errors[0]}")
    _rasterise(notebook)
    if not notebook.metadata.nimkit:
        del notebook.metadata["nimkit"]
    path.write_bytes(as_bytes(notebook))
    print("Wrote", path)


def _rasterise(notebook: Notebook) -> None:
    """Put a PNG, with twice the pixels for a sharp screen, in the place of each SVG."""
    from playwright.sync_api import sync_playwright

    def as_png(found: re.Match[str]) -> str:
        page.set_content(f'<img src="{found[1]}" width="{found[2]}">')
        picture = Image.open(BytesIO(page.locator("img").screenshot(omit_background=True)))
        picture.quantize(128).save(png := BytesIO(), "png", optimize=True)
        return f'data:image/png;base64,{b64encode(png.getvalue()).decode()}" width="{found[2]}"'

    outputs = [each for cell in notebook.cells for each in cell.get("outputs", ())]
    with sync_playwright() as playwright:
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        page = playwright.chromium.launch(executable_path=chromium).new_page(device_scale_factor=2)
        for data in (each.data for each in outputs if "text/html" in each.get("data", ())):
            data["text/html"] = SVG.sub(as_png, data["text/html"])


if __name__ == "__main__":
    refresh(tuple(sys.argv[1:]))
