"""`play`: a board for any game."""

from functools import partial
from typing import Any

import traitlets

from nimkit.core.errors import read_seconds, read_seed, yes_or_no
from nimkit.core.game import Game
from nimkit.core.match import Match
from nimkit.core.solver.loops import SECONDS_TO_LOOK, repeat_words
from nimkit.core.solver.solution import solver_for
from nimkit.core.strategy import Strategy, bind, is_built_in
from nimkit.core.support.limits import waiting_budget
from nimkit.core.support.prose import count
from nimkit.core.support.tool_cache import caching
from nimkit.core.support.tracebacks import explain
from nimkit.core.validation import legal_moves, read_position
from nimkit.drawing.boards import (
    Click,
    Hints,
    Look,
    Play,
    large_picture,
    look,
    play_so_far,
    rules_words,
)
from nimkit.drawing.boards.dice import dice_picture
from nimkit.drawing.boards.grid_reading import Route
from nimkit.drawing.html import Content, Html, tag, themed_svg
from nimkit.drawing.scene import Scene
from nimkit.referee.play_code import play_code
from nimkit.referee.review import Review
from nimkit.strategies.expert import expert
from nimkit.strategies.hints import hints_at
from nimkit.strategies.simple import random_move
from nimkit.widgets.board_state import BoardState
from nimkit.widgets.controls import Controls, frame, note, row, status
from nimkit.widgets.digests import move_saved_as, saved_move
from nimkit.widgets.settings import Settings
from nimkit.widgets.surface import Surface
from nimkit.widgets.view import PROGRESS, View

MOST_DICE = 12  # in one turn's row
FORMAT = 4  # of the saved progress


def play(
    game: Game | Match,
    opponent: Strategy | None = expert,
    *,
    position: Any = None,
    moves: Any = (),
    computer_starts: bool = False,
    hints: bool = False,
    spoilers: bool = True,
    seed: int | None = None,
    player: Strategy | None = None,
    seconds: float = 5,
) -> "Board":
    """A board to play `game` on, by mouse, touch or keyboard. Its `.match` is the game so far.

    game: a game, or a `Match` to go on with.
    opponent: any strategy, or None for two people. `expert` plays perfectly where a second or two
        are enough for that, and otherwise guesses.
    position, moves: where the game begins, and moves already made from there. Restart comes
        back to the end of those moves.
    computer_starts: the opponent has the first move at `position`.
    hints: show at once what each move leads to.
    spoilers: False leaves out hints, reasons, the review and the strategies' names.
    seed: makes the computer break ties, and the dice fall, the same way each time.
    player: a strategy to take your seat, so that two strategies play a step at a time.
    seconds: the time allowed for each move of a strategy that you wrote.

    >>> from nimkit import Sticks
    >>> play(Sticks(21), moves=[2])
    16 sticks
    You took 2. The computer took 3, leaving 16. Your turn.
    """
    if isinstance(game, Match):
        moves, position = [*game.moves, *moves], game.start
        game = game.game
    start = read_position(game, position)
    Surface(look(game, start), Play(start, start))  # too large a game is refused at once
    match = Match(game, position, moves)
    for strategy in (opponent, player):
        if strategy is not None:
            bind(game, strategy)
    starts = yes_or_no(computer_starts, "computer_starts")
    table = BoardState(match, player, opponent, starts, read_seed(seed), read_seconds(seconds))
    return Board(table, yes_or_no(hints, "hints"), yes_or_no(spoilers, "spoilers"))


class Board(View):
    """What `play` shows. `board.observe(update, "match")` calls `update` as the game goes on."""

    match: Any = traitlets.Instance(Match, read_only=True)

    def __init__(self, table: BoardState, hints: bool, spoilers: bool) -> None:
        super().__init__()
        with caching(self._memory):
            look(table.match.game, table.match.start).warning()  # this refuses a wrong game
        self._board_state, self._spoilers, self._hints = table, spoilers, hints and spoilers
        self._settings = Settings(table, spoilers, self._go_to)
        self._refusal, self._thinking, self._judging = "", False, False
        self._picked: Route = ()
        self._review: Review | None = None
        opening = table.match  # before the computer has moved
        self._attempt(partial(self._go_to, table.match))
        self._begin(self._code(opening))

    @property
    def _match(self) -> Match:
        return self._board_state.match

    def _show(self) -> None:
        try:
            super()._show()
        finally:  # last, so that a fault in an observer cannot hold up the game
            self.set_trait("match", self._match)

    def _go_to(self, match: Match) -> None:
        self._board_state.go_to(match)
        self._refusal, self._picked, self._review = "", (), None
        if self._board_state.goes_on_alone:
            self._think()
        else:
            self._prepare_hints()

    def _think(self) -> None:
        self._save()  # the person's move, since the kernel may be stopped before the reply
        self._thinking = True
        try:
            self._board_state.go_on(self._showing_meanwhile)
        finally:
            self._thinking = False
        self._prepare_hints()

    def _prepare_hints(self) -> None:
        """Work them out for the next page. That may take a moment, so show the move meanwhile."""
        match = self._match
        if not self._hints or match.chances or match.over:
            return
        self._save()
        self._judging, revision = True, self.state["revision"]
        try:
            with self._showing_meanwhile():
                self._judging = False  # that page is drawn by now
                self._outcomes()
        finally:
            self._judging = False
        # A click on the page that was shown meanwhile must still count on the page with hints.
        self._clicks_stay_fresh = self.state["revision"] != revision

    def _click(self, click: Click) -> None:
        if click.plays:
            return self._go_to(self._match.after(click.plays[0]))
        self._picked, self._refusal = click.picks, click.refusal and f"{click.refusal} "
        self._clicks_stay_fresh = True  # the second click may come before the first one shows

    def _undo(self) -> None:
        if self._picked:
            self._picked, self._refusal = (), ""
        else:
            self._go_to(self._board_state.undone() or self._match)

    def _progress(self) -> Any:
        match = self._match
        played = list(map(saved_move, match.moves, match.positions[1:]))
        return [self._settings.choices(), played, self._hints, FORMAT]

    def _summary(self, progress: Any) -> str:
        return f"A game of {count(len(progress[1]), 'move')}"

    def _restore(self, progress: Any) -> None:
        choices, played, self._hints, *saved_in = progress
        match = self._settings.choose(*choices)
        if not saved_in:  # up to format 3, `perfect` at a board guessed if the game was too big
            self._settings.seat_expert_for_perfect()
        start = match
        for saved in played:
            match = match.after(move_saved_as(saved, legal_moves(match.game, match.position)))
        self._board_state.go_to(start)  # which forgets who made the moves that were on the board
        self._go_to(match)

    def _work(self) -> Any:
        return self._match.moves

    def _attach_to(self, sliders: View, cell: str, shown_before: list[View]) -> None:
        self._settings.offers_sticks = False  # it might disagree with them
        super()._attach_to(sliders, cell, shown_before)

    def _set_hints(self, wanted: bool) -> None:
        self._hints = wanted
        self._prepare_hints()

    def _toggle_review(self) -> None:
        table = self._board_state
        side = table.names.index("you") + 1 if "you" in table.names else 1
        self._review = (
            None if self._review else Review(self._match, table.names, side, table.movers())
        )

    def _draw(self, controls: Controls) -> Content:
        match, review = self._match, self._review
        so_far = play_so_far(match.game, self._board_state.turn_by_turn(), self._outcomes())
        now = look(match.game, match.position)
        surface = Surface(now, so_far._replace(picked=self._picked))
        yours = self._board_state.awaits_a_person
        game = surface.draw(controls, self._click if yours else None)
        panel = self._panel(controls, now, yours, surface.key_to_hints())
        sides = [tag("div", each, class_="nk-stack") for each in (game, panel)]
        boards = []
        if review:
            strip = frame(review.picture(in_a_row=True), "The game, move by move")
            boards = [strip, note(review.caption)]
        looks = "nk-sides nk-reviewed" if review else "nk-sides"
        return [tag("div", sides, class_=looks), tag("div", boards, class_="nk-strip")]

    def _panel(self, controls: Controls, now: Look, yours: bool, key: str) -> Content:
        table, match = self._board_state, self._match
        looks = "nk-end" if match.over else None
        outlook = tag("b", table.outlook_words(self._thinking), class_=looks)
        why = f"Why: {table.why}" if table.why and self._spoilers and not self._review else ""
        code = tag("p", "Keep this game as one line of code: ", tag("code", self._code(match)))
        more = tag("div", row(self._settings.draw(controls)), code, class_="nk-stack")
        return [
            self._with_offer(status(self._refusal or table.recent_words(), outlook), controls),
            PROGRESS if self._thinking else None,
            [_dice(who, rolls[-MOST_DICE:]) for who, rolls in table.recent_rolls()],
            self._draw_actions(controls),
            self._alert(now.warning()),
            tag(
                "p", now.prompt(self._picked) if yours else "", class_="nk-why", aria_live="polite"
            ),
            note(why, "nk-why"),
            note("Working out the hints…" if self._judging else key),
            note(table.printed),
            tag("div", self._review_words(controls), class_="nk-stack", aria_live="polite"),
            note("" if self._review else rules_words(match.game)),
            note("" if self._review else self._repeat_words()),
            tag("details", tag("summary", "Settings"), more, class_="nk-settings"),
        ]

    def _repeat_words(self) -> str:
        with waiting_budget("Looking for a loop", SECONDS_TO_LOOK):
            return repeat_words(self._match.game, solver_for(self._match.game).loop)

    def _outcomes(self) -> Hints | None:
        if not self._hints:
            return None
        try:
            if self._thinking or self._judging or self._match.chances or self._match.out_of_moves:
                return {}
            return hints_at(self._match.game, self._match.position)
        except Exception as error:  # a fault deep in the game must not stop the board being drawn
            self._hints, self._problem = False, explain(error)
            return None

    def _draw_actions(self, controls: Controls) -> Html:
        table, button = self._board_state, partial(controls.button, once=False)
        stalled = not (table.match.over or table.awaits_a_person or self._thinking)
        parts = [button("Next move", self._think if stalled else None)] if table.watching else []
        parts += [button("Undo", self._undo if table.undone() or self._picked else None)]
        parts += [button("Restart", self._settings.restart)]
        if self._settings.opening:
            parts += [button("New game", self._settings.new_game)]
        if self._spoilers:
            parts += [controls.checkbox("Hints", self._hints, self._set_hints)]
        if stalled and not table.watching:
            parts += [controls.button("Ask again", self._think)]
        if self._spoilers and self._match.over and self._match.moves:
            is_open = "true" if self._review else "false"
            parts += [controls.button("Review", self._toggle_review, aria_expanded=is_open)]
        return row(parts)

    def _review_words(self, controls: Controls) -> Content:
        if not (review := self._review):
            return None
        (verdict, told), before = review.words(), review.before_decisive
        label = "Play on from just before it"
        again = controls.button(label, partial(self._go_to, before)) if before else None
        return [tag("p", tag("b", verdict), " ", told, class_="nk-question"), row(again)]

    def _code(self, match: Match) -> str:
        table = self._board_state
        is_secret = not self._spoilers and is_built_in(table.far) and table.far is not random_move
        return play_code(
            match,
            expert if is_secret else table.far,
            table.near,
            computer_starts=table.far_starts,
            hints=self._hints,
            spoilers=self._spoilers,
        )

    def _still(self) -> tuple[Scene, str]:
        scene = large_picture(self._match.game, self._board_state.turn_by_turn(), self._outcomes())
        words = self._board_state.recent_words() + self._board_state.outlook_words(False)
        return scene, f"{words} {self._problem}".strip() + f"\n{self._repeat_words()}".rstrip()


def _dice(who: str, rolls: list[Any]) -> Html:
    scene = dice_picture(rolls)
    size = f"width:{scene.width * 0.8:g}px"
    dice = tag("div", themed_svg(scene), role="img", aria_label=scene.alt, style=size)
    return tag("div", tag("span", who), dice, class_="nk-dice")
