"""Saving a notebook keeps the views that are asleep."""

import json
from types import SimpleNamespace

from nimkit.commands.server import STATE, VIEW, keep_sleeping_widgets


def notebook(shown, states):
    outputs = [{"data": {VIEW: {"model_id": each}, "text/html": "a still"}} for each in shown]
    return {"cells": [{"outputs": outputs}], "metadata": {"widgets": {STATE: {"state": states}}}}


def test_a_sleeping_view_is_kept_with_its_parts_and_an_unknown_one_shows_its_still(tmp_path):
    saved = {"box": {"children": ["IPY_MODEL_board"]}, "board": {"pile": 16}, "gone": {}}
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook(["box", "gone"], saved)))
    saving = notebook(["box", "live", "unknown"], {"live": {}})
    manager = SimpleNamespace(root_dir=tmp_path)
    keep_sleeping_widgets({"type": "notebook", "content": saving}, "/a.ipynb", manager)
    assert set(saving["metadata"]["widgets"][STATE]["state"]) == {"box", "board", "live"}
    assert [VIEW in each["data"] for each in saving["cells"][0]["outputs"]] == [True, True, False]
