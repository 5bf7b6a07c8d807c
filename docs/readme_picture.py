"""`python docs/readme_picture.py`: draw docs/nimkit.png."""

from pathlib import Path

import matplotlib.pyplot as plt

import nimkit as nk

JUMPS = (-2, -1), (-1, -2), (-2, 1), (1, -2)


class Knight(nk.Game):
    """The players share one knight, which must keep nearing the top left corner."""

    start = (2, 3)

    def moves(self, square):
        row, column = square
        jumps = [(row + down, column + across) for down, across in JUMPS]
        return {(r, c): (r, c) for r, c in jumps if 0 <= r < 4 and 0 <= c < 5}

    def position_grid(self, square):
        return [["♞" if (r, c) == square else "." for c in range(5)] for r in range(4)]


def main():
    figure, (left, middle, right) = plt.subplots(
        1, 3, figsize=(15, 3.7), width_ratios=[1.15, 1.45, 1], layout="constrained"
    )
    nk.plot_positions(nk.Sticks(19), fold=4, ax=left).set_title("Find the pattern", size=20)
    tree = nk.NumberTree({"B": [3, 12, 8], "C": [2, 4, 6], "D": [14, 5, 2]})
    nk.plot_tree(tree, prune=True, caption=False, ax=middle).set_title("Search the tree", size=20)
    nk.plot_board(Knight(), hints=True, ax=right).set_title("Invent a game, get a board", size=20)
    for axes in left, middle, right:
        axes.set_anchor("N")
    figure.savefig(Path(__file__).with_name("nimkit.png"), dpi=100)


if __name__ == "__main__":
    main()
