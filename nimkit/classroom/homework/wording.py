"""The plain wording that the homework page shows. Any other is left for a person to read."""

import re

from nimkit.classroom.homework.trial import PILE

LABELS = ("Name", "Course", "Date", "Assignment", "Synopsis")
LABEL = re.compile(rf"\b({'|'.join(LABELS)})(?: number)? *(?::|#?(?=\d))", re.I)
PLACEHOLDER = r"\W*|_+|<[^@]*>|\W*(todo|(\w+ )?your \w+( here)?)\W*"
USER, COMPUTER = "(you|(the )?user)", "(i|(the )?computer)"
WINS, LOSES = "( wins?|( have| has)? won|( are| is| am) the winner)", "( loses?| lost)"
ENDINGS = {"user": f"{USER}{WINS}|{COMPUTER}{LOSES}", "computer": f"{COMPUTER}{WINS}|{USER}{LOSES}"}
FORFEIT = f"(.*, )?(so )?{USER}( have| has)? forfeit(s|ed)?( the game)?"


def lines(*said: str) -> list[str]:
    """The lines that have words, without any pile."""
    bare = (" ".join(PILE.sub("", line).split()) for line in "\n".join(said).splitlines())
    return [line.strip("| ") for line in bare if re.search(r"[^\W\d_]", line)]


def new_in(later: list[str], earlier: list[str]) -> list[str]:
    """The lines of `later` that are not among `earlier`, whatever numbers they hold."""
    seen = {re.sub(r"\d+", "", line) for line in earlier}
    return [line for line in later if re.sub(r"\d+", "", line) not in seen]


def says(said: list[str], sentence: str) -> bool:
    """Is one whole sentence of these lines just that?"""
    sentences = re.split(r"[.!\n]", "\n".join(said).lower())
    return any(re.fullmatch(rf"\W*({sentence})( the game)?[^\w?]*", each) for each in sentences)


def winners(said: list[str]) -> set[str]:
    """Whom these lines plainly call the winner.

    >>> winners(["Well played. I lose!"]), winners(["The computer has beaten you!"])
    ({'user'}, set())
    """
    return {player for player, sentence in ENDINGS.items() if says(said, sentence)}


def lists_options(said: str, take: tuple[int, ...]) -> bool:
    """Does this name just the amounts that may be taken?

    >>> [lists_options(each, (1, 2, 3)) for each in ("1, 2 or 3?", "Take 1-3.", "1 or 3", "1-4")]
    [True, True, False, False]
    """
    lists = re.findall(r"\d+(?:(?:[ ,/()]|or|and)+\d+)*", said)
    named = [set(map(int, re.findall(r"\d+", each))) for each in lists]
    ranges = re.findall(r"\b(\d{1,3}) ?(?:-|–|to) ?(\d{1,3})\b", said)
    ranges += re.findall(r"[Bb]etween (\d{1,3}) and (\d{1,3})\b", said)
    return set(take) in named + [set(range(int(low), int(high) + 1)) for low, high in ranges]


def read_header(comments: str) -> tuple[dict[str, bool], list[str]]:
    """Each plain label that is there, with whether it is filled in; and the words under none.

    >>> read_header("PA1\\nName: A, CS 101\\nDate:")
    ({'Name': True, 'Date': False}, ['PA1', 'CS 101'])
    """
    loose, *pieces = LABEL.split(comments)
    filled: dict[str, bool] = {}
    for label, text in zip(pieces[::2], pieces[1::2], strict=True):
        value, _, rest = text.strip(" #*=-\n").partition("\n")
        label = label.capitalize()
        filled[label] = filled.get(label) or not re.fullmatch(PLACEHOLDER, value, re.I)
        others = re.split(r"[,;|\t]| - ", value)[1:] if label in LABELS[:2] else []
        loose = "\n".join([loose, *others, rest])
    return filled, [line.strip(" #*=-") for line in loose.splitlines() if re.search(r"\w", line)]
