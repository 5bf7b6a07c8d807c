"""A Jupyter Server extension, so that a saved notebook names no widget that may have gone.

The settings in `jupyter/` turn it on. On the site, `site/extension/` does the same job.
"""

import json
import os
from collections.abc import Container
from pathlib import Path
from typing import Any

from nimkit.widgets.saving import add_format_3_entries

VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"
OLD_KEYS = {"identity", "kernel", "progress"}
RUN_IT = "To see this widget, run the cells above it, then this one."


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: Any) -> None:
    # With its output redirected Jupyter would start login shells, which lose our PATH.
    if os.name != "nt" and "shell_command" not in server.terminado_settings:
        server.terminado_settings["shell_command"] = [os.environ.get("SHELL") or "sh"]


def _load_jupyter_server_extension(server: Any) -> None:
    contents = server.contents_manager
    contents.register_pre_save_hook(before_saving)
    # Jupyter has no hook for opening a notebook, but calls this on each one that it has read.
    mark_trusted_cells = contents.mark_trusted_cells

    def after_reading(notebook: Any, path: str = "") -> None:
        mark_trusted_cells(notebook, path)
        before_opening(notebook, Path(contents.root_dir, path.strip("/")))

    contents.mark_trusted_cells = after_reading


def before_saving(model: Any, **_: Any) -> None:
    """Only a user who has turned on the saving of widget state gets live widgets in the file."""
    if model.get("type") == "notebook" and (notebook := model.get("content")):
        _use_stills(notebook, but_for=_widget_states(notebook))


def before_opening(notebook: Any, file: Path) -> None:
    """Release 05f7fc4 kept progress in the widgets' state: move that to the notebook's file."""
    states = _widget_states(notebook)
    pages = [widget.get("state", {}).get("state") for widget in states.values()]
    old = [page for page in pages if isinstance(page, dict) and page.keys() >= OLD_KEYS]
    _use_stills(notebook, but_for=() if old else states)
    if old:
        worked_on = [page for page in old if page["progress"] != "null"]
        entries = {page["identity"]: json.loads(page["progress"]) for page in worked_on}
        if add_format_3_entries(file, entries):
            del notebook["metadata"]["widgets"]


def _use_stills(notebook: Any, but_for: Container[str]) -> None:
    """Leave each output its still picture, or else a line that says to run the cell."""
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            if VIEW in data and data[VIEW].get("model_id") not in but_for:
                del data[VIEW]
                if data.keys() <= {"text/plain"}:
                    data["text/plain"] = RUN_IT


def _widget_states(notebook: Any) -> Any:
    return notebook.get("metadata", {}).get("widgets", {}).get(STATE, {}).get("state", {})
