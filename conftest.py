"""Give nbval its rule for pictures, from whichever folder pytest is run."""

from pathlib import Path


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).with_name("nbval.cfg"))
