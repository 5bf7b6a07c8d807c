"""A Jupyter Server extension, so that students come back to their work as they left it.

The settings in `jupyter/` turn it on. They also have JupyterLab save each widget's state with the
notebook, save soon after every change, and handle clicks where Interrupt can reach them.
"""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat

from nimkit.classroom.lessons import lessons_folder
from nimkit.support.files import visible_files

VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: Any) -> None:
    # With its output redirected Jupyter would start login shells, which lose our PATH.
    if os.name != "nt" and "shell_command" not in server.terminado_settings:
        server.terminado_settings["shell_command"] = [os.environ.get("SHELL") or "sh"]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_sleeping_widgets)
    # JupyterLab shows no saved widget in a notebook that is not signed. A signature is of the
    # content, so it holds for a fresh copy of a lesson, and for no notebook from elsewhere.
    for lesson in visible_files(lessons_folder()):
        if lesson.suffix == ".ipynb":
            server.contents_manager.notary.sign(nbformat.read(lesson, as_version=4))


def keep_sleeping_widgets(model: Any, path: str, contents_manager: Any, **_: Any) -> None:
    """JupyterLab saves only live widgets, so take the others' state from the file as it stands."""
    notebook = model.get("content") if model.get("type") == "notebook" else None
    if not notebook or (saving := _widget_states(notebook)) is None:
        return
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", ())]
    shown = [output["data"] for output in outputs if VIEW in output.get("data", ())]
    wanted = [data[VIEW]["model_id"] for data in shown if data[VIEW]["model_id"] not in saving]
    saved = _saved_states(contents_manager, path) if wanted else {}
    for widget in wanted:
        if widget in saved and widget not in saving:
            saving[widget] = saved[widget]
            wanted += re.findall(r"IPY_MODEL_(\w+)", json.dumps(saved[widget]))  # its parts
    for data in shown:
        if data[VIEW]["model_id"] not in saving and "text/html" in data:
            del data[VIEW]  # so that its still picture shows, and not an error


def _saved_states(contents_manager: Any, path: str) -> Any:
    with suppress(OSError, ValueError):  # there may be no file yet
        file = Path(contents_manager.root_dir, path.strip("/"))
        return _widget_states(json.loads(file.read_bytes())) or {}
    return {}


def _widget_states(notebook: Any) -> Any:
    return notebook.get("metadata", {}).get("widgets", {}).get(STATE, {}).get("state")
