"""Jupyter keeps every widget for ever, so running a cell again must retire those it made before."""

import sys
from typing import Any

_made: dict[str, tuple[str, list[Any]]] = {}  # for each cell: its latest run, and that run's views


def retire_earlier_runs(view: Any) -> None:
    """Note that the running cell made `view`, and retire the views from its earlier runs."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    request = kernel.get_parent() if hasattr(kernel, "get_parent") and kernel else {}
    if "code" not in request.get("content", {}):
        return
    cell = request.get("metadata", {}).get("cellId") or request["content"]["code"]
    run, views = _made.get(cell, ("", []))
    if run != request["header"]["msg_id"]:
        while views:
            views.pop().retire()
    _made[cell] = request["header"]["msg_id"], [*views, view]
