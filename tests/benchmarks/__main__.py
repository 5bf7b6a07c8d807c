"""`python -m tests.benchmarks [SECTION ...]`: each section is a module here with a `run()`."""

import os
import platform
import sys
from importlib import import_module

SECTIONS = [
    "peers",
    "untuned",
    "limits",
    "loops",
    "expert",
    "real_games",
    "mcts",
    "tools",
    "tournament",
    "browser",
    "lessons",
    "site",
    "classroom",
    "marking",
]


def main(names):
    if unknown := [name for name in names if name not in SECTIONS]:
        sys.exit(f"There is no section {unknown[0]}: choose from {', '.join(SECTIONS)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = []
    for name in names or SECTIONS:
        section = import_module(f"tests.benchmarks.{name}")
        print(f"\n{name}: {section.__doc__.splitlines()[0]}\n", flush=True)
        try:
            if section.run() is False:
                missed.append(name)
        except ModuleNotFoundError as error:
            sys.exit(f'{error.name} is missing: install it with pip install ".[benchmark,site]".')
    if missed:
        sys.exit(f"\nTargets were missed in: {', '.join(missed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
