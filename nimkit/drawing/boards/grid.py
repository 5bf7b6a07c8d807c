"""The board of any game that has a `position_grid`. Without one it is the plain look."""

from contextlib import suppress
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from nimkit.core.errors import NimkitError
from nimkit.core.game import Move, Position
from nimkit.core.solver.deepening import sign_of
from nimkit.core.solver.outcomes import UNKNOWN, Outcome
from nimkit.core.support.tool_cache import cached
from nimkit.core.validation import legal_moves
from nimkit.drawing.boards.base import Click, Hints, Look, Play, verdict
from nimkit.drawing.boards.grid_layout import GridLayout, drawn_size
from nimkit.drawing.boards.grid_reading import (
    Cell,
    Clicks,
    Route,
    Rows,
    at,
    changes,
    has,
    read_grid,
)
from nimkit.drawing.boards.pieces import hint_shapes
from nimkit.drawing.scene import Scene, Spot, circle

MOST_TAB_STOPS = 50
ROW_AND_COLUMN = "Row", "Column"


class Style(NamedTuple):
    """What the start shows of how a game is played."""

    rack: bool = False  # every move is a whole column, so pieces drop
    discs: bool = False  # they drop or move, so X and O are counters
    mapped: bool = False  # a position is the cell that the move to it clicks


class GridLook(Look):
    """Where the grid makes no sense it falls back on text and buttons, and has a `fault`."""

    _grid_fault = ""

    @cached_property
    def rows(self) -> Rows | None:
        try:
            return read_grid(self.game, self.position)
        except NimkitError as error:
            self._grid_fault = str(error)
            return None

    @cached_property
    def legal(self) -> dict[Move, Position]:
        return legal_moves(self.game, self.position)

    @cached_property
    def clicks(self) -> Clicks:
        moves = () if self.rows is None or self.chances else self.legal
        return Clicks(self.game, self.position, self.rows or [], moves)

    @property
    def style(self) -> Style:
        return cached((Style, id(self.game)), self.at(self.game.start)._style)

    def _style(self) -> Style:
        rows, routes = self.rows or [], self.clicks.routes
        if not routes:
            return Style()
        cells: dict[Move, set[Route]] = {}
        for route, move in routes.items():
            cells.setdefault(move, set()).add(route)
        columns = [{((row, c),) for row in range(len(rows))} for c in range(_size(rows)[1])]
        rack = len(rows) > 1 and all(each in columns for each in cells.values())
        mapped = all(route == (self.legal[move],) for route, move in routes.items())
        return Style(rack, rack or any(len(route) > 1 for route in routes), mapped)

    @property
    def falling(self) -> bool:  # type: ignore[override]
        return self.style.rack

    @property
    def axes(self) -> tuple[str, str]:  # type: ignore[override]
        return ROW_AND_COLUMN if self.style.mapped else super().axes

    def at(self, position: Position) -> "GridLook":
        return GridLook(self.game, position)

    def fault(self) -> str:
        return self.clicks.fault or self._grid_fault or super().fault()

    def text_rows(self) -> list[str]:
        rows = [[" " if text is None else text or "." for text in row] for row in self.rows or []]
        wide = max((len(text) for row in rows for text in row), default=1)
        return [(" " if wide > 1 else "").join(text.rjust(wide) for text in row) for row in rows]

    def usual_phrase(self, move: Move) -> tuple[str, str]:
        if self._is_path(move):
            return "play", " to ".join(map(str, move))
        return super().usual_phrase(move)

    def move_label(self, move: Move, tight: bool = False) -> str:
        if self._is_path(move) and not self.said(move):
            return "→".join(f"{row},{column}" for row, column in move)
        return super().move_label(move, tight)

    def _is_path(self, move: Move) -> bool:
        cells = move if type(move) is tuple and not has(self.game, "move_cells") else ()
        pairs = all(type(cell) is tuple and [*map(type, cell)] == [int, int] for cell in cells)
        return len(cells) > 1 and pairs and self.rows is not None

    def small(self, before: Position = None) -> Scene:
        if self.rows is None:
            return super().small(before)
        old = None if before is None else self.at(before).rows
        layout = self.layout(_size(self.rows, self.at(self.game.start).rows, old), large=False)
        return self.draw(layout, dict.fromkeys(self._fresh(old), "fresh"))

    def layout(self, size: Cell, large: bool) -> GridLayout:
        (high, wide), (rack, discs, _) = drawn_size(size), self.style
        if not large:
            return GridLayout(
                size, max(7, min(18, sqrt(6400 / high / wide), 130 / wide)), discs=discs
            )
        side = max(28, min(110, 620 / wide, 400 / high))
        numbered = rack or not has(self.game, "move_cells")  # or else its moves count otherwise
        return GridLayout(size, side, numbered=numbered, discs=discs, rack=rack)

    def draw(self, layout: GridLayout, tints: dict[Cell, str]) -> Scene:
        """The cells and their pieces, with any finished line struck through."""
        scene = layout.draw(self.rows or [], tints, self._alt())
        scene.add(*(each for line in self.finished_lines() for each in layout.stroke(line, "ink")))
        return scene

    def finished_lines(self) -> list[list[Cell]]:
        rows = self.rows or []
        with suppress(Exception):  # `lines` is no attribute of Game, so a game's may be anything
            cells = [(r, c) for r, row in enumerate(rows) for c in range(len(row))]
            lines = self.game.lines
            lines = [] if self.legal else [[cells[number] for number in line] for line in lines]
            return [line for line in lines if {at(rows, cell) for cell in line} in ({"X"}, {"O"})]
        return []

    def large(self, play: Play) -> Scene:
        if (rows := self.rows) is None:
            return super().large(play)
        old = self.at(play.before).rows
        layout, rack = (
            self.layout(_size(rows, self.at(play.first).rows, old), True),
            self.style.rack,
        )
        clicks = self._cell_clicks(layout, play)
        shown = {cell: click for cell, click in clicks.items() if click.tab_stop}
        fresh = self._fresh(old)
        tints = dict.fromkeys(fresh, "fresh")
        for cell, click in shown.items():
            if click.hint and (click.hint.value is not None or click.hint.guess):
                tints[cell] = verdict(click.hint, self.payoffs).tint
        scene = self.draw(layout, tints)
        for cell in fresh:
            if at(rows, cell) is None or rack:  # no tint shows there
                scene.add(layout.tile(cell, None, "yellow" if rack else "fresh"))
        self._point_out(scene, layout, shown, play)
        self._add_spots(scene, layout, clicks, play.picked)
        return scene

    def _fresh(self, old: Rows | None) -> dict[Cell, str | None]:
        """The cells that the last move changed."""
        return {} if old is None else changes(old, self.rows or [])

    def _cell_clicks(self, layout: GridLayout, play: Play) -> dict[Cell, Click]:
        """The cells that lead on. Of several that play one move, one is its tab stop."""
        rows, clicks, previews, stops = self.rows or [], {}, {}, {}
        for cell, routes in self.clicks.onward(play.picked).items():
            route, moves = (*play.picked, cell), [*routes.values()]
            hint = _best(play.hints, moves) if play.hints else None
            if route not in routes:
                clicks[cell] = Click(_name(cell), picks=route, hint=hint)
                continue
            if (move := moves[0]) not in previews:
                grid = self.at(self.legal[move]).rows
                after = rows if grid is None else grid
                previews[move], stops[move] = (after, layout.preview(changes(rows, after))), cell
            after, preview = previews[move]
            # A cell that the move changes is the natural one to stop at.
            stops[move] = min(stops[move], cell, key=lambda each: at(after, each) == at(rows, each))
            clicks[cell] = Click(_name(cell), (move,), hint=hint, preview=preview, tab_stop=False)
        return clicks | {cell: clicks[cell]._replace(tab_stop=True) for cell in stops.values()}

    def _point_out(
        self, scene: Scene, layout: GridLayout, shown: dict[Cell, Click], play: Play
    ) -> None:
        """Hints, the cells picked, and where to click unless that is plain."""
        rows, side, picked = self.rows or [], layout.side, play.picked
        onward = self.clicks.onward(picked)
        idle = {
            text for r, row in enumerate(rows) for c, text in enumerate(row) if (r, c) not in onward
        }
        unclear = any(at(rows, cell) in idle for cell in shown if at(rows, cell))
        for cell, click in shown.items():
            held, middle = at(rows, cell), layout.middle(cell)
            if not picked and (click.picks or (held and unclear)):
                scene.add(layout.tile(cell, None, "focus")._replace(thick=side * 0.04))
            elif picked and held:
                scene.add(layout.tile(cell, None, "focus"))
            elif not held and (picked or held in idle) and not click.hint and not layout.rack:
                scene.add(circle(*middle, side * 0.11, "focus"))
            if click.hint:
                scene.add(
                    *hint_shapes(click.hint, *middle, side, not held, self.payoffs, play.scale)
                )
        scene.add(
            *(layout.tile(cell, None, "focus")._replace(thick=side * 0.09) for cell in picked)
        )

    def _add_spots(
        self, scene: Scene, layout: GridLayout, clicks: dict[Cell, Click], picked: Route
    ) -> None:
        starts, stops = self.clicks.onward(()), 0
        for row, texts in enumerate(self.rows or []):
            for column, text in enumerate(texts):
                if text is None:
                    continue
                cell, label = (row, column), f"{self.cell_name((row, column))}, {text or 'empty'}"
                if click := clicks.get(cell):
                    label += ", target" if picked else ", can be picked" if click.picks else ""
                elif cell in picked:
                    click, label = (
                        Click(_name(cell), picks=picked[: picked.index(cell)]),
                        f"{label}, picked",
                    )
                elif cell in starts and (cell,) not in starts[cell]:
                    click = Click(_name(cell), picks=(cell,), tab_stop=False)
                else:
                    refusal = self.refusal(cell, layout, picked)
                    click = Click(_name(cell), picks=picked, refusal=refusal, tab_stop=False)
                stops += click.tab_stop
                if stops > MOST_TAB_STOPS:  # the arrow keys reach the rest
                    click = click._replace(tab_stop=False)
                scene.add(Spot(*layout.corner(cell), layout.side, layout.side, click, label))

    def cell_name(self, cell: Cell) -> str:
        return f"Row {cell[0]}, column {cell[1]}"

    def refusal(self, cell: Cell, layout: GridLayout, picked: Route) -> str:
        """What to say of a click that leads to no move."""
        place = self.cell_name(cell).lower() if layout.numbered else "that cell"
        place = f"column {cell[1]}" if layout.rack else place
        if (*picked, cell) in self.clicks.shared:
            return f"More than one move uses {place}: choose with the buttons."
        if picked:
            return f"No move goes on to {place}."
        if layout.rack and all(at(self.rows or [], (row, cell[1])) for row in range(layout.rows)):
            return f"Column {cell[1]} is full."
        if self.style.mapped and cell == self.position:
            return "The piece stands there: click the cell to move it to."
        return "You cannot play there. Choose another place."

    def buttons(self, picture: Scene) -> list[Move]:
        clickable = set(self.clicks.routes.values())
        return [move for move in self.legal if move not in clickable and not self.chances]

    def prompt(self, picked: Route) -> str:
        if picked:
            row, column = picked[-1]
            return (
                f"Picked row {row}, column {column}. Click a target, or click it again to go back."
            )
        several = any(len(route) > 1 for route in self.clicks.routes)
        return "A move takes more than one click: begin with an outlined cell." if several else ""

    def _alt(self) -> str:
        return f"Board: {', '.join(filter(None, self.text_rows())) or 'no cells'}"


def _name(cell: Cell) -> str:
    return f"cell {cell[0]} {cell[1]}"


def _size(*grids: Rows | None) -> Cell:
    """Rows and columns enough for all, so that a board keeps its shape as cells go."""
    found = [grid for grid in grids if grid]
    return max(map(len, found), default=1), max(
        (len(row) for g in found for row in g), default=1
    ) or 1


def _best(hints: Hints, moves: list[Move]) -> Outcome:
    """What the best of several moves gives, as far as that is known."""
    outcomes = [hints.get(move, UNKNOWN) for move in moves]
    if len(outcomes) == 1:
        return outcomes[0]
    best = max((each.value for each in outcomes if each.value is not None), default=None)
    unsure = any(each.value is None for each in outcomes)
    if best is None or (unsure and best <= 0):
        return next((each for each in outcomes if each.guess), UNKNOWN)
    if unsure or any(each.only_who_wins for each in outcomes):  # the score may yet be higher
        return Outcome(sign_of(best), only_who_wins=True)
    lengths = [each.distance or 0 for each in outcomes if each.value == best]
    return Outcome(best, None if 0 in lengths else (min if best > 0 else max)(lengths))
