"""Jupyter keeps every widget for ever, so running a cell again must retire those it made before."""

import sys
from typing import Any

_made: dict[str, tuple[str, list[Any]]] = {}  # for each cell: its latest run, and that run's views


def running_cell() -> str:
    """Its id, or else its code. In a widget's handler no cell is running, and this is "handler"."""
    request = _request()
    return _cell_of(request) or ("handler" if request else "")


def _cell_of(request: Any) -> str:
    return str(
        request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code", "")
    )


def _request() -> Any:
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    return kernel.get_parent() if hasattr(kernel, "get_parent") and kernel else {}


def retire_earlier_runs(view: Any) -> list[Any]:
    """Retire the views from the running cell's earlier runs, and give this run's before `view`."""
    request = _request()
    if not (cell := _cell_of(request)):
        return []
    run, views = _made.get(cell, ("", []))
    if run != request["header"]["msg_id"]:
        while views:
            views.pop().retire()
    _made[cell] = request["header"]["msg_id"], [*views, view]
    return views


def close(*widgets: Any) -> None:
    """Close widgets, and the helpers that ipywidgets made for them."""
    for each in _with_helpers(widgets):
        each.close()
        vars(each).pop("_repr_mimebundle_", None)  # closing hides the method


def reopen(*widgets: Any) -> None:
    """Undo `close`. A widget must come after those that it holds."""
    for each in _with_helpers(widgets):
        each.open()


def _with_helpers(widgets: tuple[Any, ...]) -> list[Any]:
    parts = [(each.layout, getattr(each, "style", None), each) for each in widgets]
    return [part for three in parts for part in three if part is not None]
