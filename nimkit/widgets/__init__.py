"""Live views: they draw, and report clicks. Begin with `view.py`, and then `play.py`."""
