"""How many marks an exercise has, by a comment in its check's cell."""

import re

from nimkit.core.errors import NimkitError

NUMBER = r"(\d+(?:[.,]\d+)?|\.\d+)"
MARKS = r"(?:mark|point|pt)s?\b"
IN_WORDS = r"\b(no|zero|half|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)\b"
LABEL = r"^\W*(exercise|question|part|stretch|task) *\w+ *([:(\[,–]|[.-] )"  # as in "Exercise 4:"


def points_in(code: str) -> float:
    """1, unless a comment says otherwise. One that could mean two things is refused.

    >>> points_in("# Exercise 4: 3 marks"), points_in("# .5 marks"), points_in("# marks a square")
    (3.0, 0.5, 1)
    """
    stated: list[float] = []
    for comment in re.findall(r"#.*", code):
        words = re.sub(LABEL, "", comment.casefold())
        has_a_number = any(map(str.isnumeric, words)) or re.search(
            IN_WORDS + r"\W+(a )?" + MARKS, words
        )
        if not (has_a_number and re.search(rf"(?<![a-z_]){MARKS}", words)):
            continue
        found = re.search(rf"(?<![-\w.,]){NUMBER} *{MARKS}|{MARKS}[ :=]+{NUMBER}", words)
        rest = words.replace(found[0], "", 1) if found else ""
        is_sure = not any(map(str.isnumeric, rest)) and not re.search(r"\b(each|per|half)\b", rest)
        if not (found and is_sure) or stated:
            raise NimkitError(
                f"It is not clear how many marks `{comment.strip()}` gives: keep one comment on "
                "marks in that cell, with just a number, as in `# 2 marks` or `# 0.5 marks`."
            )
        stated.append(float((found[1] or found[2]).replace(",", ".")))
    return stated[0] if stated else 1
