"""The homework's rules. Each returns quietly, or raises `Fault`, `Unsure` or `Unchecked`.

An ordinary game is played first. A rule about bad answers is tested by playing that game again
with bad answers put in: the program must ask again after each, and otherwise go on as before.
"""

import re
from functools import cached_property

from nimkit.classroom.homework import wording
from nimkit.classroom.homework.dialogue import PLAYED_ON, Choice, Dialogue, Fault, Played
from nimkit.classroom.homework.run import Run, Unchecked
from nimkit.core.support.prose import listing, shorten


class Unsure(Exception):
    """Only a person can tell whether these words keep the rule."""

    def __init__(self, said: list[str], question: str, plain: str) -> None:
        quoted = shorten(" / ".join(said), 200)
        super().__init__(f"A person must read “{quoted}”: {question}? “{plain}” would settle it.")


class Requirements:
    """The rules about a program's behaviour, with the games that test them."""

    def __init__(self, dialogue: Dialogue, rules: list[str]) -> None:
        self._rules = rules
        self._dialogue, self._program, self._game = dialogue, dialogue.program, dialogue.game
        self.ordinary = dialogue.play(dialogue.usual, "u", min)
        self._opening = 2 if self.ordinary.run.typed[1:2] == ("u",) else 1  # answers before a move

    @cached_property
    def games(self) -> list[Played]:
        """Each side starts, each wins, and the computer meets many piles."""
        if self.ordinary.stop:
            return [self.ordinary]
        dialogue, usual, least = self._dialogue, self._dialogue.usual, self._dialogue.least
        second = dialogue.play(usual - dialogue.smallest, "c", max)
        first = "c" if any(second.shown.values()) else "u"
        fewest, many = (least, usual + 86) if "count" in self._rules else (usual, usual)
        plans: list[tuple[int, str, Choice | None]] = [
            (fewest, "u", lambda moves: moves[len(moves) // 2]),
            (many, "u", min),
            (usual, "u", None),
            (dialogue.pile_from(least, value=-1), first, None),
        ]
        plans += [(least + more, first, min) for more in range(1, 2 * min(self._game.take[-1], 5))]
        return [self.ordinary, second, *(dialogue.play(*plan) for plan in plans)]

    def obstacle(self) -> Fault | None:
        """The step that ended the ordinary game, or one in another game that fails no rule."""
        stops = [game.stop for game in self.games if game.stop]
        return self.ordinary.stop or next((s for s in stops if s.rule not in self._rules), None)

    def _kept_in_games(self, rule: str, needed: slice) -> None:
        """No game shows the rule broken, and those `needed` to test it could be followed."""
        for fault in (fault for game in self.games for fault in game.faults):
            if fault.rule == rule:
                raise fault
        stops = [game.stop for game in self.games[needed] if game.stop]
        if self.ordinary.stop or any(stop.rule not in self._rules for stop in stops):
            raise Unchecked()

    def _with_bad(self, rule: str, wanted: str, game: Played, bad: dict[int, list[str]]) -> Run:
        """Replay a game with `bad` answers before those at the given places."""
        script: list[tuple[str, list[int] | None]] = []  # each answer, and the piles that follow it
        for at, answer in enumerate(game.run.typed[: max(*bad, self._opening) + 1]):
            script += [(each, None) for each in bad.get(at, ())]
            script += [(answer, game.shown.get(at + 1, []))]
        whole, pile = self._program.run(*(answer for answer, _ in script)), int(game.run.typed[0])
        for number, (_, piles) in enumerate(script, 1):
            run = whole.upto(number)
            shown = self._dialogue.new_piles(run, pile, piles or [])
            if piles is None and (not run.asks or (shown and rule != "count")):
                raise Fault(rule, run, wanted)
            if not run.asks or (piles and not (shown and set(shown) <= set(piles))):
                then = self._dialogue.showing(piles[0]) if piles else "go on"
                raise Fault(rule, run, f"{wanted}, and so by now {then}")
            pile = piles[-1] if piles else pile
        return whole

    def _ends(self, rule: str, run: Run, wanted: str) -> None:
        """It may wait once, as for "Press Enter to leave", if it then ends whatever is typed."""
        keys = ("", "y", str(self._dialogue.smallest))
        last = [self._program.run(*run.typed, key) for key in keys] if run.asks else [run]
        if not all(each.has_ended for each in last) or len({each.reply for each in last}) > 1:
            raise Fault(
                rule, run, wanted, PLAYED_ON if run.asks and rule == "winner" else run.ending
            )

    def greeting(self) -> None:
        start = self._program.run()
        said = wording.lines(start.reply)
        if re.search(r"\b(welcome|hello|hi)\b", " ".join(said), re.I):
            return
        if not start.asks:
            raise Unchecked()
        before_question = wording.new_in(said[:-1], wording.lines(self._program.run("0").reply))
        if any(not re.match(r"\W*how many", line, re.I) for line in before_question):
            return
        if len(wording.lines(*re.split(r"[.!?,\n]", re.sub(r"\(.*?\)", "", "\n".join(said))))) < 2:
            raise Fault("greeting", start, "greet the user", "only asked its first question")
        raise Unsure(said, "is that a greeting", "Welcome!")

    def count(self) -> None:
        self._kept_in_games("count", slice(2, 4))
        least = self._dialogue.least
        few = [str(least - 1), "ten", "0", "", str(least // 2), str(least - 1)]
        for bad in (few[:1], ["ten"], [""], [f"-{least + 2}"], [f"{least + 2}.5"], few):
            wanted = f"ask again until it gets a whole number of {least} or more"
            self._with_bad("count", wanted, self.ordinary, {0: bad})

    def first(self) -> None:
        self._kept_in_games("first", slice(1, 2))
        for bad in (["x"], [""], ["7", "z", "?", "x"]):
            for game in self.games[1::-1]:  # it may take anything else for "u", or for "c"
                if not game.stop:
                    self._with_bad("first", "ask again until it gets c or u", game, {1: bad})

    def pile(self) -> None:
        self._kept_in_games("pile", slice(0))
        for bad in self._refused_moves()[:1]:
            run = self._program.run(
                *self._second_try(bad, self.ordinary).typed, self.ordinary.run.typed[self._opening]
            )
            for pile in self.ordinary.shown[self._opening + 1]:
                if not wording.has_drawn(run.reply, pile):
                    raise Fault("pile", run, f"print {wording.drawn(pile)} after a second try too")

    def computer(self) -> None:
        self._kept_in_games("computer", slice(None))
        if not self.games[4].winner:  # the game in which it has no winning move
            raise Unchecked()

    def _bad_moves(self) -> list[str]:
        takes = self._game.take
        wrong = [str(n) for n in range(takes[-1] + 1, -2, -1) if n not in takes]
        # A script that reads a single key would see only the 1 of 12.
        one_key = re.search(r"\bread\b.* -\w*[nN] ?1\b", self._program.source.text)
        longer = [] if one_key else ["".join(map(str, takes[:2])), f"{takes[0]}.5"]
        entries = dict.fromkeys([*wrong[:3], *wrong[-2:], *longer, "x", ""])
        return [each for each in entries if each not in map(str, takes)]

    def _second_try(self, bad: str, game: Played) -> Run:
        wanted = "refuse the bad move and give one more try"
        return self._with_bad("retry", wanted, game, {self._opening: [bad]}).upto(self._opening + 1)

    def retry(self) -> None:
        self._kept_in_games("retry", slice(0))
        runs = [self._second_try(bad, self.ordinary) for bad in self._bad_moves()]
        for game in (self.games[1], self.games[4]):  # where the second try is another move
            if not game.stop:
                self._second_try("x", game)
        self._refuses_more_than_is_left()
        options = listing(self._game.take, most=99)
        for run in runs:
            if not wording.lists_options(run.reply, self._game.take):
                if said := wording.new_in(wording.lines(run.reply), wording.lines(*run.said[:-1])):
                    raise Unsure(said, "does that give the options", f"Please take {options}.")
                raise Fault("retry", run, f"say to take {options}", "gave no reminder")

    def _refuses_more_than_is_left(self) -> None:
        """Under the usual rules, a right computer never leaves the user so few."""
        most = self._game.take[-1]
        for game in (game for game in self.games if not game.faults):
            for answers, piles in game.shown.items():
                if piles and piles[-1] < most and answers < len(game.run.typed):
                    run = self._program.run(*game.run.typed[:answers], str(most))
                    if not run.asks or set(wording.piles(run.reply)) - {piles[-1]}:
                        raise Fault("retry", run, f"refuse to take {most} from {piles[-1]}")
                    return

    def _refused_moves(self) -> list[str]:
        """The bad moves that get a second try, so that one fault does not fail three rules."""
        refused = []
        for bad in [] if self.ordinary.stop else self._bad_moves():
            try:
                self._second_try(bad, self.ordinary)
            except Fault:
                continue
            refused.append(bad)
        return refused

    def _some_refused_moves(self) -> list[str]:
        if refused := self._refused_moves():
            return refused
        raise Unchecked("" if self.ordinary.stop else "First give the user one more try.")

    def forfeit(self) -> None:
        refused, wanted = self._some_refused_moves(), "say that the user forfeits, and end"
        tries = [(0, refused[0], bad) for bad in refused] + [(1, refused[-1], refused[0])]
        farewells = []
        for moves_made, *bad in tries:
            run = self._program.run(*self.ordinary.run.typed[: self._opening + moves_made], *bad)
            earlier = {0, int(run.typed[0]), *wording.piles("\n".join(run.said[:-1]))}
            if set(wording.piles(run.reply)) - earlier:
                raise Fault("forfeit", run, wanted)
            self._ends("forfeit", run, wanted)
            said = wording.new_in(wording.lines(run.reply), wording.lines(run.said[-2]))
            if not said or "user" in wording.winners(said):
                did = "said that the user wins" if said else "said nothing new"
                raise Fault("forfeit", run, wanted, did)
            farewells.append(said)
        for said in farewells:
            if not wording.says(said, wording.FORFEIT):
                raise Unsure(said, "does that tell the user of a forfeit", "You forfeit.")

    def slate(self) -> None:
        bad, at = self._some_refused_moves()[:1], self._opening
        turns = range(at, min(at + 3, len(self.ordinary.run.typed) - 1))
        wanted = "give a reminder and one more try on each turn"
        run = self._with_bad("slate", wanted, self.ordinary, dict.fromkeys(turns, bad))
        first, *later = (run.upto(at + 1 + 2 * turn) for turn in range(len(turns)))
        for each in later if wording.lists_options(first.reply, self._game.take) else ():
            if not wording.lists_options(each.reply, self._game.take):
                raise Fault("slate", each, wanted, "gave no reminder this time")

    def winner(self) -> None:
        if self.ordinary.stop:
            raise Unchecked()
        games = [game for game in self.games if game.winner]
        for bad in self._refused_moves()[:1]:  # each side's win again, on a second try
            for game in {game.winner: game for game in games}.values():
                run = self._program.run(*game.run.typed[:-1], bad, game.run.typed[-1])
                if (piles := wording.piles(run.reply)) and piles == wording.piles(game.run.reply):
                    games.append(Played(run, winner=game.winner))
        earlier = wording.lines(*(said for game in games for said in game.run.said[:-1]))
        endings = [(game, wording.new_in(wording.lines(game.run.reply), earlier)) for game in games]
        for game, said in endings:
            wanted = f"say that the {game.winner} wins, and end"
            self._ends("winner", game.run, wanted)
            named, quoted = wording.winners(said), shorten(" / ".join(said), 200)
            if named - {game.winner}:
                raise Fault("winner", game.run, wanted, f"said “{quoted}”")
            rivals = [line for other, its in endings if other.winner != game.winner for line in its]
            if not named and not set(said) - set(rivals):
                same = f"said “{quoted}”, as it does when the other player wins"
                did = same if said else "said nothing that it had not said during the game"
                if early := [line for line in earlier if game.winner in wording.winners([line])]:
                    did = f"also says “{shorten(early[0], 80)}” while sticks are still left"
                raise Fault("winner", game.run, wanted, did)
        self._kept_in_games("winner", slice(None))
        if len({game.winner for game in games}) < 2:
            raise Unchecked("It takes a game won by each side.")
        if unread := {game.winner: said for game, said in endings if not wording.winners(said)}:
            told = [f"{' '.join(said)} [the {winner} had won]" for winner, said in unread.items()]
            plain = "You win.” and “The computer wins."
            raise Unsure(told, "does that name the right winner", plain)
