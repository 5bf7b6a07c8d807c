"""Does a stick program hand its work to nimkit? Only code counts, not comments or prose."""

import ast
import re

from nimkit.classroom.homework.source import Source

LAUNCHERS = r"system|run\w*|\w*call|[pP]open|exec\w*|spawn\w*|import_module|__import__"
IMPORTS = r"-m +nimkit\b|\bimport +(\w+, *)*nimkit\b|\bfrom +nimkit[\w.]* +import\b"
OUR_COMMAND = r"(\S*/)?stick(?=\s|;|$)"
# In bash: a here-document, quoted text, or a comment.
BASH_PROSE = re.compile(
    r"""<<-?[ ]*["']?(\w+)["']?.*?\n\s*\1\b | "(?:\\.|[^"\\])*" | '[^']*' | (?<!\S)\#[^\n]*""",
    re.S | re.X,
)


def borrows_nimkit(source: Source) -> bool:
    """Does the program import nimkit, or run our `stick`?"""
    return _python_borrows(source.text) if source.language == "python" else _bash_borrows(source)


def _python_borrows(text: str) -> bool:
    try:
        nodes = ast.walk(ast.parse(text))
    except (SyntaxError, ValueError, RecursionError):
        return False  # it cannot run, which the report says first
    return any(re.match(rf"nimkit\b|{OUR_COMMAND}|.*({IMPORTS})", _loaded(node)) for node in nodes)


def _loaded(node: ast.AST) -> str:
    """What this piece of Python imports or launches, as a line of text."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        return ast.unparse(node)
    if isinstance(node, ast.Call) and node.args:
        called = getattr(node.func, "attr", getattr(node.func, "id", ""))
        if re.fullmatch(LAUNCHERS, called):
            parts = (each for each in ast.walk(node.args[0]) if isinstance(each, ast.Constant))
            return " ".join(str(each.value) for each in parts)
    return ""


def _bash_borrows(source: Source) -> bool:
    if re.search(rf"(?m)^(?!echo|printf)(.*\bpython[^#\n]*)?({IMPORTS})", "\n".join(source.code)):
        return True
    code = BASH_PROSE.sub("", source.text)
    runs_ours = re.search(rf"(?m)(^|;|&&)\s*(exec |command )?{OUR_COMMAND}", code)
    return bool(runs_ours) and not re.search(r"\bstick *\(\)|\bfunction stick\b", code)
