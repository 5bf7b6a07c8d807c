"""Live views: they draw, and report clicks."""
