"""Take the class's names out of a text. Students sign their words, and name each other."""

import re

from nimkit.classroom.cells import read_notebook
from nimkit.classroom.lessons import lessons_folder
from nimkit.classroom.marking.identity import unaccented

WORD = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|['’](?!s\b)(?=\w))*"  # O'Brien is one word


class NameHider:
    """It would rather hide a word that is no name than show one that is."""

    def __init__(self, names: list[str]) -> None:
        self._words = {word for name in names for word in _words(name) if len(word) > 1}
        as_typed = {word for name in names for word in re.findall(WORD, name)}
        self._unspaced = [word for word in as_typed if word.lower() == word.upper()]  # as Chinese
        self._run_together = [name for name in names if re.fullmatch("[a-z]+", name)]  # by Canvas
        self._ordinary = _words_of_the_lessons()

    def hide(self, text: str, author: str = "") -> str:
        """The text with "…" for each name."""
        own_names = _words(author)

        def hidden(found: re.Match[str]) -> str:
            word = unaccented(found[0])
            if word in self._ordinary and word not in own_names:
                is_a_name = word in self._words and not found[0].islower()  # Will, but not will
            else:
                is_a_name = word in self._words or self._is_part_of_a_name(word)
            return "…" if is_a_name else found[0]

        for name in self._unspaced:
            text = text.replace(name, "…")
        return re.sub(WORD, hidden, text)

    def _is_part_of_a_name(self, word: str) -> bool:
        return len(word) > 2 and any(
            name.startswith(word) or name.endswith(word) for name in self._run_together
        )


def _words(text: str) -> set[str]:
    return set(map(unaccented, set(re.findall(WORD, text))))


def _words_of_the_lessons() -> set[str]:
    """Those in small letters, which are ordinary words though a student may have one for a name."""
    notebooks = (read_notebook(path.read_bytes()) for path in lessons_folder().glob("*.ipynb"))
    text = " ".join(cell.source for notebook in notebooks for cell in notebook.cells)
    return set(re.findall(r"\b[a-z]+\b", text))
