"""Click a widget without a browser, by sending the messages that its page would send."""

import re
from html import unescape


def click(view, key, value=None, revision=None):
    revision = view.state["revision"] if revision is None else revision
    assert f'data-key="{key}"' in unescape(view.state["html"]) or key == "tick", f"no {key}"
    view._handle_custom_msg({"key": key, "value": value, "revision": revision}, [])


def keys(view, prefix=""):
    """The keys of the controls that are enabled."""
    found = re.findall(r'data-key="([^"]*)"([^>]*)>', view.state["html"])
    return [
        unescape(key) for key, rest in found if key.startswith(prefix) and "disabled" not in rest
    ]


def text(view, role=None):
    html = view.state["html"]
    if role:
        html = re.search(f'role="{role}">(.*?)</p>', html, re.S)[1]
    return unescape(re.sub("<[^>]*>", "", html))
