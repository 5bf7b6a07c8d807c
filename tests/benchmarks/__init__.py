"""Measurements of speed and memory. Run them with `python -m tests.benchmarks`."""
