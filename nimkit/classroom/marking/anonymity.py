"""Take the class's names out of a text. Students sign their words, and name each other."""

import re

from nimkit.classroom.marking.identity import as_id

WORD = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|['’](?!s\b)(?=\w))*"  # O'Brien is one word


class NameHider:
    """It would rather hide a word that is no name than show one that is."""

    def __init__(self, names: list[str]) -> None:
        self._words = {word for name in names for word in _words(name) if len(word) > 1}
        as_typed = {word for name in names for word in re.findall(WORD, name)}
        self._unspaced = [word for word in as_typed if word.lower() == word.upper()]  # as Chinese
        self._run_together = [name for name in names if re.fullmatch("[a-z]+", name)]  # by Canvas

    def hide(self, text: str, author: str = "") -> str:
        """A word in small letters goes only if it is the `author`'s own name."""

        def hidden(found: re.Match[str]) -> str:
            word = as_id(found[0])
            may_be_one = not found[0].islower() or word in _words(author)
            return "…" if may_be_one and self._is_a_name(word) else found[0]

        for name in self._unspaced:
            text = text.replace(name, "…")
        return re.sub(WORD, hidden, text)

    def _is_a_name(self, word: str) -> bool:
        is_an_end = any(name.startswith(word) or name.endswith(word) for name in self._run_together)
        return word in self._words or (is_an_end and len(word) > 2)


def _words(name: str) -> list[str]:
    return [as_id(word) for word in re.findall(WORD, name)]
