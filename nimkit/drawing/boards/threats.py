"""A board with the threats and forks of each mark drawn on it."""

from nimkit.core.support.prose import listing
from nimkit.drawing.boards.tictactoe import TicTacToeLook
from nimkit.drawing.scene import Box, Scene, Text
from nimkit.games.tictactoe.lines import LineGame, board_rows, fork_lines, threat_lines


def threat_grids(game: LineGame, board: str) -> Scene:
    """Where each mark would win at once or fork, with the lines that make it so."""
    pair = {mark: _threat_grid(game, board, mark) for mark in "XO"}
    wide = pair["X"].width + 40
    alt = f"Board: {', '.join(board_rows(game, board))}. {pair['X'].alt} {pair['O'].alt}"
    scene = Scene(2 * wide, pair["X"].height + 34, alt)
    for at, (mark, picture) in enumerate(pair.items()):
        scene.add(Text(wide * (at + 0.5), 14, f"If {mark} were to move", 17, mark.lower(), True))
        scene.place(picture, wide * at + 20, 32)
    scene.add_caption(
        "Win: completes a line. Fork: makes two threats at once, along the dotted lines."
    )
    return scene


def _threat_grid(game: LineGame, board: str, mark: str) -> Scene:
    look = TicTacToeLook(game, board)
    grid = look.sized(max(40, min(80, 260 / max(game.shape))))
    wins = threat_lines(game, board, mark)
    forking = fork_lines(game, board, mark)
    forks = {cell: lines for cell, lines in forking.items() if cell not in wins}
    scene = look.draw(grid, {})
    for line in [*wins.values(), *(line for lines in forks.values() for line in lines)]:
        scene.add(*grid.stroke(look.cells(line), mark.lower(), dashed=line not in wins.values()))
    for cell in [*wins, *forks]:
        (x, y), word = grid.middle(*look.cells([cell])), "win" if cell in wins else "fork"
        width, height = grid.side * 0.8, grid.side * 0.42
        fill = "win-tint" if cell in wins else "fresh"
        scene.add(Box(x - width / 2, y - height / 2, width, height, fill, mark.lower(), 1.5, 8))
        scene.add(Text(x, y, word, grid.side * 0.25, "ink", True))
    facts = [
        f"{verb} at {listing(sorted(cells))}"
        for verb, cells in (("win", wins), ("fork", forks))
        if cells
    ]
    scene.alt = (
        f"{mark} could {' and '.join(facts)}." if facts else f"{mark} has no threat or fork."
    )
    return scene
