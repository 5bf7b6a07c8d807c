"""Find a student's own words, which a check may repeat and the projector must not show."""

import builtins
import re
from functools import cache

from nimkit.classroom.lessons import PACKAGE
from nimkit.classroom.notebooks.cells import Notebook


def own_words(notebook: Notebook, solved: Notebook, findings: list[str]) -> set[str]:
    """What they typed and the lesson lacks, and what their code gave and nimkit never says."""
    theirs, ours = ("\n".join(cell.source for cell in its.cells) for its in (notebook, solved))
    quoted = [text for _, text in re.findall(r"""(["'])(.+?)\1""", theirs) if text not in ours]
    given = {word for word in _words_in(" ".join(findings)) - _kits_words() if word.strip("XO")}
    return {text[:20] for text in quoted} | ((_words_in(theirs) | given) - _words_in(ours))


def quotes(line: str, own: set[str]) -> bool:
    phrases = [each for each in own if " " in each.strip()]
    return bool(_words_in(line) & own) or any(each in line for each in phrases)


@cache
def _kits_words() -> set[str]:
    code = " ".join(file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py"))
    return _words_in(code) | set(dir(builtins))


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]\w*", text))
