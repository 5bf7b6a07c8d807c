"""What would make every rule fail for a reason that has nothing to do with the rule."""

import re

from nimkit.referee.homework.run import Program
from nimkit.referee.homework.scripts import PLAIN, got_under_way


def obstacle(program: Program) -> str:
    """Why the program cannot be judged yet, to follow the name of its file; or nothing."""
    selects = any(re.match(r"select \w+ in\b", line) for line in program.source.code)
    if selects and program.source.language == "bash":
        return "asks with select, which the checker cannot follow: ask with read instead."
    run = program.run(*PLAIN)
    if got_under_way(run):
        return ""
    # bash runs a script as far as its first syntax error, and then says so itself.
    if found := re.search(r"line (\d+): (syntax error.*|unexpected EOF.*)", run.said[-1]):
        return f"has a mistake on or before line {found[1]} ({found[2]}): mend that first."
    if not run.typed and run.trouble.startswith("crashed"):
        return f"{run.trouble.rstrip('.')}. Mend that first."
    return ""
