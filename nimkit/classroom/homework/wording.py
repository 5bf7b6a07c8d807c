"""Read what a program prints: its piles, and the plain wording that the homework page shows."""

import re

# Read generously, so that an untidy pile breaks only the rule about piles.
PILE = re.compile(
    r"[|*│][ \t]*\((?P<after_bars>\d{1,6})\)"
    r"|^[ \t]*(?:(?P<stick>[^\s(]\ufe0f?)(?:[ \t]?(?P=stick))*[ \t]*)?\((?P<alone>\d{1,6})\)[ \t]*$"
    r"|\((?P<empty>0|-\d{1,6})\)",
    re.M,
)
BASH_SAYS = re.compile(r"\./.*?: (?P<words>line \d+: .*)")  # it may quote what was never printed
USER, COMPUTER = "(you|(the )?(user|human))", "(i|me|(the )?(computer|cpu))"
WINS, LOSES = "( wins?|( have| has|'ve)? won|( are| is| am) the winner)", "( loses?|( have)? lost)"
CROWNS = "(the )?winner( is|:)? "
ENDINGS = {
    "user": f"{USER}{WINS}|{COMPUTER}{LOSES}|{CROWNS}{USER}",
    "computer": f"{COMPUTER}{WINS}|{USER}{LOSES}|{CROWNS}{COMPUTER}",
}
FORFEIT = f"{USER}( have| has)? forfeit(s|ed)?"
LEAD_IN = r"((congrat\w+|sorry|well done|good job|yay|ha ?ha|game over|oh no|so|and|but) )*"


def drawn(pile: int) -> str:
    """A pile as the homework wants it."""
    return f"{'|' * pile if pile < 30 else '|||…|'} ({pile})".strip()


def has_drawn(said: str, pile: int) -> bool:
    return any(
        re.fullmatch(rf"\s*\|{{{pile}}}\s*\({pile}\)\s*", line) for line in said.splitlines()
    )


def piles(said: str) -> list[int]:
    """The sizes of the piles that are drawn. One that is drawn again counts once.

    >>> piles("||| (3)\\nStill ||| (3). Take (1) or (2)?\\n(0)")
    [3, 0]
    """
    sizes = (each["after_bars"] or each["alone"] or each["empty"] for each in PILE.finditer(said))
    return list(dict.fromkeys(map(int, sizes)))


def mentions(said: str, pile: int) -> bool:
    """Is this number there, in digits or as a row of bars?"""
    said = BASH_SAYS.sub("", said)
    rows = [row.count("|") for row in re.findall(r"\|(?: ?\|)*", said)]
    return pile in rows or str(pile) in re.findall(r"\d+", said)


def are_alike(reply: str, other: str, *typed: str) -> bool:
    """Do two replies have the same words, but for numbers and what was typed?"""
    ours, theirs = (
        [word for word in re.findall(r"[^\W\d_]+", each) if word not in typed]
        for each in (reply, other)
    )
    return bool(ours) and ours == theirs


def repeats_question(reply: str, earlier: str) -> bool:
    return any(question in " ".join(lines(reply)) for question in lines(earlier)[-1:])


def lines(*said: str) -> list[str]:
    """The lines that have words, without any pile."""
    own = BASH_SAYS.sub("", "\n".join(said))
    bare = (" ".join(PILE.sub("", line).split()) for line in own.splitlines())
    return [line.strip("| ") for line in bare if re.search(r"[^\W\d_]", line)]


def new_in(later: list[str], earlier: list[str]) -> list[str]:
    """The lines of `later` that are not among `earlier`, whatever numbers they hold."""
    seen = {re.sub(r"\d+", "", line) for line in earlier}
    return [line for line in later if re.sub(r"\d+", "", line) not in seen]


def says(said: list[str], sentence: str) -> bool:
    """Is one whole sentence or clause of these lines just that?"""
    clauses = re.split(r"[.!,;\n]| [-–—]+ |(?<!winner):", "\n".join(said).lower())
    pattern = rf"\W*{LEAD_IN}({sentence})( the game| this \w+| again)?[^\w?]*"
    return any(re.fullmatch(pattern, each) for each in clauses)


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
    said = PILE.sub("", BASH_SAYS.sub("", said))
    lists = re.findall(r"\d+(?:(?:[ ,/()]|or|and)+\d+)*", said)
    named = [set(map(int, re.findall(r"\d+", each))) for each in lists]
    ranges = re.findall(r"\b(\d{1,3}) ?(?:-|–|to) ?(\d{1,3})\b", said)
    ranges += re.findall(r"[Bb]etween (\d{1,3}) and (\d{1,3})\b", said)
    return set(take) in named + [set(range(int(low), int(high) + 1)) for low, high in ranges]
