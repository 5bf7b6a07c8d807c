"""Play a game against a stick program, one answer at a time, and note each step that goes wrong."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from nimkit.classroom.homework import wording
from nimkit.classroom.homework.run import Program, Run
from nimkit.core.solver.solution import solve
from nimkit.core.support.prose import listing, shorten
from nimkit.games.sticks import Sticks

MOST_MOVES = 150
PLAYED_ON = "played on after the end"
Choice = Callable[[list[int]], int]  # the user's move, out of the legal ones


class Fault(Exception):
    """The last step of `run` went wrong. Where that could be one of several rules, `rule` is ""."""

    def __init__(self, rule: str, run: Run, wanted: str, did: str = "") -> None:
        answers = [f'"{each}"' if each else "just Enter" for each in run.typed]
        if len(answers) > 6:
            answers = [f"its last answer below, {answers[-1]}"]
        when = f"After the check typed {listing(answers, 'and')}" if answers else "At the start"
        self.rule, self.run = rule, run
        self.demand = f"{when}, the program must {wanted}."
        self.problem = f"{self.demand} It {did or _doings(run)}."
        if run.complaint:
            self.problem += f" bash said: “{run.complaint}”."


def _doings(run: Run) -> str:
    shown = [f"({pile})" for pile in wording.piles(run.reply)]
    printed = f"printed {listing(shown, 'and', 5)}" if shown else "printed no pile"
    return f"{printed}, and then {run.ending}" if shown or run.asks else run.ending


@dataclass
class Played:
    """How one game went."""

    run: Run
    shown: dict[int, list[int]] = field(default_factory=dict)  # the new piles, after each answer
    faults: list[Fault] = field(default_factory=list)
    stop: Fault | None = None  # the fault after which the game could not be followed
    winner: str = ""  # "user" or "computer", if it came to its end


class Dialogue:
    """One program, under one year's rules."""

    def __init__(self, program: Program, game: Sticks, least: int, must_ask_who: bool) -> None:
        self.program, self.game, self.least = program, game, least
        self._solution, self.smallest = solve(game), game.take[0]
        room_for_three_turns = 3 * (self.smallest + game.take[-1]) + 2
        self.usual = self.pile_from(max(least + self.smallest, room_for_three_turns), value=1)
        self._must_ask_who = must_ask_who
        self._has_erred = False  # has the computer made a wrong move?
        whole = program.run(str(self.usual), "u", *[str(self.smallest)] * MOST_MOVES)
        self._draws_piles = any(wording.piles("\n".join(whole.said[1:])))
        # It took more moves than a forfeit does, and then ended.
        self._plays_unseen = not self._draws_piles and whole.has_ended and len(whole.typed) > 4

    def pile_from(self, smallest: int, value: int) -> int:
        return next(pile for pile in count(smallest) if self._solution.value(pile) == value)

    def right_moves(self, pile: int) -> list[int]:
        """The winning moves, or else the smallest."""
        moves = self.game.moves(pile)
        winning = [move for move in moves if self._solution.value(moves[move]) < 0]
        return winning or list(moves)[:1]

    def new_piles(self, run: Run, before: int, expected: list[int]) -> list[int]:
        """The piles in the last reply. If it draws none, those `expected` that it mentions."""
        if self._draws_piles:
            return [pile for pile in wording.piles(run.reply) if pile != before]
        return [pile for pile in expected if wording.mentions(run.reply, pile)]

    def showing(self, pile: int) -> str:
        return f"print {wording.drawn(pile)}" if self._draws_piles else f"show that {pile} are left"

    def play(self, start: int, first: str, choose: Choice | None) -> Played:
        """Play until the game ends or cannot be followed. With no `choose` the user plays well."""
        played = Played(self.program.run())
        try:
            self._follow(played, start, self._open(played, start, first), choose)
        except Fault as fault:
            if fault.run.error or fault.run.complaint:  # which may be the cause, wherever it lies
                fault.rule = ""
            played.stop = fault
            played.faults.append(fault)
        return played

    def _type(self, *answers: str, then: int) -> Run:
        return self.program.run(*answers, then=(str(then),) * MOST_MOVES)

    def _open(self, played: Played, start: int, first: str) -> str:
        """Answer the opening questions, and give who is to move."""
        if not played.run.asks:
            raise Fault("", played.run, "ask how many sticks")
        likely = (first, *[str(self.smallest)] * MOST_MOVES)
        run = played.run = self.program.run(str(start), then=likely)
        one_move_on = list(self.game.moves(start).values())
        has_moved = self._shows(run, start, one_move_on)
        at_once = self.program.run(str(self.usual), str(self.smallest))
        if has_moved or self._shows(at_once, self.usual, [self.usual - self.smallest]):
            if not self._must_ask_who:
                return "c" if has_moved else "u"
            if has_moved:
                raise Fault("first", run, "ask who goes first", "made a move without asking")
            raise Fault("first", at_once, "still be asking who goes first", "played that as a move")
        if not run.asks:
            raise Fault("", run, "ask who goes first")
        run = played.run = self.program.run(str(start), first)
        if first == "u" and self._shows(run, start, one_move_on):
            did = "ignored the choice, and the computer moved first"
            raise Fault("first", run, "ask for the user's move", did)
        return first

    def _shows(self, run: Run, before: int, piles: list[int]) -> bool:
        return any(pile in piles for pile in self.new_piles(run, before, piles)[:1])

    def _follow(self, played: Played, pile: int, first: str, choose: Choice | None) -> None:
        last = "computer"
        if first == "c":
            pile = self._computer_moves(played, pile, self._note(played, pile, self._after(pile)))
        while moves := list(self.game.moves(pile)):
            if not played.run.asks:
                raise Fault("", played.run, f"ask for the user's move, with {pile} left")
            take = choose(moves) if choose else self.right_moves(pile)[0]
            played.run = self._type(*played.run.typed, str(take), then=take)
            before, pile, last = pile, pile - take, "user"
            shown = self._user_moves(played, before, pile)
            if self.game.moves(pile):
                pile, last = self._computer_moves(played, pile, shown), "computer"
            elif shown:
                played.faults.append(Fault("winner", played.run, "end", PLAYED_ON))
        played.winner = "user" if (last == "user") != self.game.misere else "computer"

    def _after(self, pile: int) -> list[int]:
        """What the computer may leave."""
        return [pile - move for move in self.right_moves(pile)]

    def _note(self, played: Played, before: int, expected: list[int]) -> list[int]:
        shown = played.shown[len(played.run.typed)] = self.new_piles(played.run, before, expected)
        return shown

    def _user_moves(self, played: Played, before: int, left: int) -> list[int]:
        """Check the pile after the user's move, and give the piles that follow it."""
        run, wanted = played.run, f"take that move, and {self.showing(left)}"
        shown = self._note(played, before, [left, *self._after(left)])
        if not self._is_as_due(run, left) and (run.complaint or self._may_ignore(run, before)):
            then = [
                f", and then {self.showing(pile)} for the computer's" for pile in self._after(left)
            ]
            raise Fault("", run, "".join([wanted, *then[:1]]))
        if not shown and (self.game.moves(left) or not run.has_ended):
            if self._plays_unseen:
                raise Fault("pile", run, wanted)
            raise self._refusal(played, run) or Fault("", run, wanted)
        if shown and shown[0] != left and (shown[1:] or shown[0] not in self._after(left)):
            raise Fault("", run, wanted)
        self._check_drawing(played, left, "user")
        return [pile for pile in shown if pile != left]

    def _is_as_due(self, run: Run, left: int) -> bool:
        """Does the whole reply have the user's pile, and then one that the computer may leave?"""
        replies = [wording.has_drawn(run.reply, pile) for pile in self._after(left)]
        return wording.has_drawn(run.reply, left) and (any(replies) or not replies)

    def _may_ignore(self, run: Run, before: int) -> bool:
        """Does the reply also fit a program that leaves the user's move out of its pile?"""
        unmoved = self._after(before)
        shown = self.new_piles(run, before, unmoved)
        if len(shown) != 1 or shown[0] not in unmoved:
            return False
        if not self._draws_piles and shown[0] <= self.game.take[-1]:  # it may be a take
            return False
        # It does, unless the reply changes with a move after which that pile is not due.
        for take, left in self.game.moves(before).items():
            if shown[0] not in [left, *self._after(left)]:
                other = self.program.run(*run.typed[:-1], str(take))
                return self.new_piles(other, before, unmoved) == shown
        return False

    def _computer_moves(self, played: Played, pile: int, shown: list[int]) -> int:
        """Check the computer's move, and give what it left."""
        run, right = played.run, self._after(pile)
        wanted = f"let the computer take {listing(self.right_moves(pile))} from {pile}"
        if not shown and not self._draws_piles:
            least = 0 if self._has_erred else self.game.take[-1]  # a small number may be a take
            legal = [each for each in self.game.moves(pile).values() if each > least]
            shown = self.new_piles(run, pile, legal)[:1]
        if shown[1:] and shown[0] in right and not self.game.moves(shown[0]):
            played.faults.append(Fault("winner", run, "end", PLAYED_ON))
        elif shown[1:]:
            raise Fault("", run, "make one move for the computer, and then ask for the user's")
        left = shown[0] if shown else self._unprinted(played, pile, wanted)
        if left not in right:
            fault = Fault("computer", run, wanted, f"left {left}")
            if left not in self.game.moves(pile).values():
                raise fault
            played.faults.append(fault)
            self._has_erred = True
        self._check_drawing(played, left, "computer")
        return left

    def _unprinted(self, played: Played, pile: int, wanted: str) -> int:
        """What the computer left, where it printed no new pile: the user's next move shows that."""
        run, right = played.run, self._after(pile)
        winner = "user" if self.game.misere else "computer"
        if run.has_ended and not self.game.moves(right[0]):
            if played.faults or winner in wording.winners(wording.lines(run.reply)):
                return right[0]
        elif run.asks:
            later = self._type(*run.typed, str(self.smallest), then=self.smallest)
            expected = [each - self.smallest for each in (pile, *right)]
            for shown in self.new_piles(later, pile, expected)[:1]:
                if (left := shown + self.smallest) in right:
                    return left
                if left == pile and self._draws_piles:
                    # It has moved from this very pile in the ordinary game.
                    if run.typed == (str(self.usual - self.smallest), "c"):
                        did, rule = "asked for the user's move", "" if self._has_erred else "first"
                        raise Fault(rule, run, "let the computer move first", did)
                    raise Fault("computer", run, wanted, f"left the pile at {pile}")
            if refusal := self._refusal(played, run):
                raise refusal
        raise Fault("", run, f"{wanted}, and {self.showing(right[0])}")

    def _check_drawing(self, played: Played, pile: int, player: str) -> None:
        if not wording.has_drawn(played.run.reply, pile):
            wanted = f"print {wording.drawn(pile)} on a line of its own, for the {player}'s move"
            came = [
                f"“{shorten(line.strip(), 60)}”"
                for line in played.run.reply.splitlines()
                if "|" in line
            ]
            did = (
                f"printed {listing(came, 'and', 3)}, but no such line"
                if came
                else "printed no such line"
            )
            played.faults.append(Fault("pile", played.run, wanted, did))

    def _refusal(self, played: Played, run: Run) -> Fault | None:
        """The good answer that it treats as a bad one, if it plainly does."""
        has_begun = any(played.shown.values())
        for at in [len(run.typed) - 1] if has_begun else range(len(run.typed)):
            good, before, after = run.typed[at], run.upto(at), run.upto(at + 1)
            rule, what, bad = "retry", f"the legal move {good}", [str(self.game.take[-1] + 1)]
            if at == 0:
                rule, what, bad = "count", f"{good} sticks", ["0", "x"]
            elif good in ("c", "u"):
                rule, what, bad = "first", f'"{good}"', ["x"]
            replies = [self.program.run(*before.typed, each).reply for each in bad]
            if not any(wording.are_alike(after.reply, each, good, *bad) for each in replies):
                continue
            early = self.program.run("u")
            if at == 0 and early.asks and not wording.are_alike(early.reply, replies[1], "u", "x"):
                return Fault("", early, "still be asking how many sticks", "took it as an answer")
            reminds = rule == "retry" and wording.lists_options(after.reply, self.game.take)
            if reminds or wording.repeats_question(after.reply, before.reply):
                return Fault(rule, after, "accept that, and go on", f"refused {what}")
            later = self.program.run(*after.typed, good, good, good)
            if later.asks and set(later.said[at + 1 :]) == {after.reply}:
                did = f"replied to {what} as it does to a bad answer, however often that was typed"
                return Fault(rule, after, "accept that, and refuse only bad answers", did)
            return None
        return None
