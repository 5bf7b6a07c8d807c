"""A notebook is saved and opened with still pictures, and an old one's games are carried over."""

import json
from pathlib import Path

import pytest

from nimkit.commands.server import RUN_IT, STATE, VIEW, before_opening, before_saving
from nimkit.widgets.saving import add_format_3_entries

pytestmark = pytest.mark.slow
# Played and saved in a browser. The widgets' JavaScript, CSS and HTML are cut out, for size.
OLD = Path(__file__).with_name("saved-by-05f7fc4.json")
BOARD = "c1 Board nk.play(nk.Sticks(21), nk.mod4, moves=[])"
STILL, PLAIN = {"text/html": "a still", "text/plain": "21 sticks"}, {"text/plain": "Button()"}


def read_progress(notebook, key):
    return json.loads((notebook.parent / f".nimkit/{notebook.name}.json").read_bytes())[key]


def saved(outputs, states=None):
    shown = [{"data": {VIEW: {"model_id": name}} | data} for name, data in outputs.items()]
    metadata = {} if states is None else {"widgets": {STATE: {"state": states}}}
    notebook = {"cells": [{"outputs": [*shown, {"text": "printed"}]}, {}], "metadata": metadata}
    before_saving({"type": "notebook", "content": notebook}, path="a.ipynb")
    assert notebook["metadata"] == metadata
    return [each["data"] for each in notebook["cells"][0]["outputs"][:-1]]


def test_a_view_is_saved_as_its_still_and_a_plain_widget_as_a_line():
    assert saved({"board": STILL, "button": PLAIN}) == [STILL, {"text/plain": RUN_IT}]


def test_a_widget_is_kept_only_if_its_state_is_saved_too():
    live, gone = saved({"live": PLAIN, "gone": STILL}, {"live": {}})
    assert (live, gone) == ({VIEW: {"model_id": "live"}} | PLAIN, STILL)


@pytest.fixture
def old():
    return json.loads(OLD.read_bytes())


def test_an_old_notebook_opens_whole_and_names_no_widget(old, tmp_path):
    sources = [cell["source"] for cell in old["cells"]]
    before_opening(old, tmp_path / "a.ipynb")
    assert "jupyter.widget" not in json.dumps(old)
    assert [cell["source"] for cell in old["cells"]] == sources
    assert all("text/html" in cell["outputs"][0]["data"] for cell in old["cells"][1:-1])
    assert read_progress(tmp_path / "a.ipynb", BOARD)[1] == [1, 2]


def test_old_games_are_carried_over_once(old, tmp_path):
    add_format_3_entries(tmp_path / "a.ipynb", {BOARD: "played since"})
    before_opening(old, tmp_path / "a.ipynb")
    assert read_progress(tmp_path / "a.ipynb", BOARD) == "played since"
    assert read_progress(tmp_path / "a.ipynb", "c4 Stepper Sticks(4) 4 34") == [False, 2, [], []]


def test_old_games_stay_in_the_notebook_until_they_can_be_written(old, tmp_path):
    (tmp_path / ".nimkit").write_text("in the way")
    before_opening(old, tmp_path / "a.ipynb")
    assert BOARD in json.dumps(old) and VIEW not in json.dumps(old)


def test_the_widget_state_of_other_programs_is_left_alone(tmp_path):
    states = {"map": {"state": {"state": {"identity": "mine"}}}, "slider": {"state": {"value": 3}}}
    notebook = {"cells": [], "metadata": {"widgets": {STATE: {"state": states}}}}
    before_opening(notebook, tmp_path / "a.ipynb")
    assert "widgets" in notebook["metadata"] and list(tmp_path.iterdir()) == []
