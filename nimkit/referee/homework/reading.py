"""Make out, from what a stick program printed, what happened in its game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from nimkit.referee.homework.run import Run

# Read generously, so that an untidy pile breaks only the rule about piles.
PILE = re.compile(r"\|[ \t]*\((\d{1,6})\)|^[ \t]*\((\d{1,6})\)[ \t]*$|\((0)\)", re.M)
PLAYER = re.compile(
    r"\b(?:(?P<computer>(?:computer|cpu|machine|ai)(?: player)?|i|me|c|bot|program|opponent)"
    r"|you|user|human|u|player(?! ?\d))\b"
)
RESULT = re.compile(r"\b(?:(?P<wins>wins?|won|winner|victory|beats?)|loses?|lost|loser|beaten)\b")
DOUBT = re.compile(r"n['’]t|['’]ll|\b(not?|never|cannot|will|would|can|could|might|if|next|try)\b")
NAME_FOLLOWS = rf"(winner|loser)(\W+{PLAYER.pattern}| ?:| is\b| was\b)"  # "the winner is you"
CLAUSE_END = r"[.!?,;\n]| - |\b(?:and|but|so)\b|:(?=[^.!?\n]*\b(?:wins?|won|loses?|lost)\b)"
# Words that, by themselves, announce no forfeit.
EMPTY_FAREWELL = (
    "a|again|an|answer|bad|bye|choice|draw|entry|error|goodbye|input|invalid|is|it|move|not|s|"
    "sorry|that|tie|valid|wrong"
)
OTHER = {"user": "computer", "computer": "user"}


@dataclass(frozen=True)
class Turn:
    """One move in a game with the program."""

    player: str  # "user" or "computer"
    before: int
    after: int
    answers: int  # how many the program had read by then


def piles(text: str) -> list[int]:
    """The sizes of the piles drawn in `text`. One that is drawn again counts once.

    >>> piles("||| (3)\\nStill ||| (3). Take (1) or (2)?\\n(0)")
    [3, 0]
    """
    return list(dict.fromkeys(int("".join(found)) for found in PILE.findall(text)))


def first_player(run: Run) -> str:
    """Who really moved first. Where the piles do not tell, trust that it was the one chosen."""
    start, chosen, taken = int(run.typed[0]), run.typed[1], int(run.typed[2])
    if any(pile < start for pile in piles(run.after(2))):
        return "computer"
    shown = [pile for pile in piles(run.after(3)) if pile < start]
    return "user" if chosen == "u" or (shown[1:] and shown[0] == start - taken) else "computer"


def turns(run: Run) -> Iterator[Turn]:
    """The moves of a game without bad answers, for as long as it can be followed."""
    if len(run.typed) < 3:
        return
    pile = int(run.typed[0])
    for answers in range(2 if first_player(run) == "computer" else 3, len(run.said)):
        earlier = pile
        if answers > 2:
            pile -= int(run.typed[answers - 1])
            if pile < 0:
                return  # the computer left a pile that our script did not expect
            yield Turn("user", earlier, pile, answers)
        if pile > 0:
            left = _left_by_computer(run, answers, pile)
            yield Turn("computer", pile, left, answers)
            pile = left
        if pile == 0:
            return


def _left_by_computer(run: Run, answers: int, pile: int) -> int:
    """The pile that was drawn, or else what the next one implies, or else the right one."""
    if shown := [each for each in piles(run.after(answers)) if each < pile]:
        return shown[-1]
    if later := [each for each in piles(run.after(answers + 1)) if each < pile]:
        return min(pile, later[0] + int(run.typed[answers]))
    return pile - (pile % 4 or 1)


def remarks(text: str) -> set[str]:
    """The lines of `text` that have words, without the numbers that vary from move to move."""
    lines = (re.sub(r"\d+", "0", PILE.sub("", line)).lower() for line in text.splitlines())
    return {line.strip("| \t") for line in lines if re.search(r"[^\W\d]", line)}


def named_winners(lines: set[str]) -> set[str]:
    """Whom these lines declare the winner, as far as plain English tells.

    >>> named_winners({"you took the last stick, so i lose"}), named_winners({"¡ganaste!"})
    ({'user'}, set())
    """
    named = set()
    for clause in re.split(CLAUSE_END, "\n".join(lines)):
        result = RESULT.search(clause)
        if not result or DOUBT.search(clause):
            continue
        before = list(PLAYER.finditer(clause[: result.start()]))[::-1]
        after = list(PLAYER.finditer(clause[result.end() :]))
        name_follows = re.match(NAME_FOLLOWS, clause[result.start() :])
        for found in (after + before if name_follows else before + after)[:1]:
            player = "computer" if found["computer"] else "user"
            named.add(player if result["wins"] else OTHER[player])
    return named


def announces_forfeit(lines: set[str]) -> bool:
    """Could these lines tell the user of a forfeit? Words that we do not know are trusted.

    >>> announces_forfeit({"invalid input"}), announces_forfeit({"has perdido"})
    (False, True)
    """
    if any(re.search(r"\b(you|user)( \w+)? forfeit", line) for line in lines):
        return True
    words = re.findall(r"[^\W\d]+", " ".join(lines))
    says_more = not all(re.fullmatch(EMPTY_FAREWELL, word) for word in words)
    return says_more and named_winners(lines) != {"user"}
