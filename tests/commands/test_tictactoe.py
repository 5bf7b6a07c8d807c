"""The `tictactoe` dialogue."""

import pytest

from nimkit.commands.tictactoe import main

pytestmark = pytest.mark.slow
CELLS = [f"{row} {column}" for row in range(3) for column in range(3)]


def test_player_1_chooses_o_starts_and_wins(talk):
    output = talk(main, "z", " o\r", "0 0", "1,0", "(0, 1)", " 1 , 1 ", "0\t2")
    assert "The game has begun. Player 1 (O) starts." in output
    assert output.endswith("  0 1 2\n0 O O O\n1 X X .\n2 . . .\nPlayer 1 (O) wins!\n")


def test_a_draw(talk):
    output = talk(main, "X", *(CELLS[cell] for cell in (0, 1, 2, 4, 3, 5, 7, 6, 8)))
    assert output.endswith("It's a draw.\n")


@pytest.mark.parametrize("bad", ["", "1", "3 0", "-1 2", "1 2 0", "a b", "² 1", "1 " + "9" * 5000])
def test_neither_wrong_input_nor_an_occupied_cell_loses_the_turn(talk, bad):
    output = talk(main, "x", "1 1", bad, "1 1", "0 0", "QUIT")
    assert output.count("Wrong input") == output.count("You can't place there") == 1
    assert "such as 1 2" in output.partition("Wrong input")[2]
    assert "0 O . .\n1 . X .\n" in output and output.endswith("Goodbye.\n")


def test_restart_clears_the_board_and_player_1_starts_again(talk):
    output = talk(main, "x", "1 1", "Restart", "0 0")
    assert "0 X . .\n1 . . .\n2 . . .\n" in output


def test_the_computer_beats_a_careless_player_through_a_pipe(start):
    process = start("tictactoe", "--computer")
    output, errors = process.communicate("\n".join(["x", *CELLS]).encode())
    assert b"The computer (O) plays 1 1." in output
    assert output.splitlines()[-1] == b"The computer (O) wins!" and errors == b""


def test_the_seed_decides_the_computers_choice(talk):
    def games():
        options = (["--computer", "--seed", str(seed)] for seed in range(8))
        return [talk(main, "x", "1 1", arguments=each) for each in options]

    assert games() == games() and len(set(games())) > 1


def test_a_cube_is_drawn_as_layers_side_by_side(talk):
    moves = ["0 0 0", "0 1 2", "1 1 1", "2,0,1", "2 2 2"]
    assert talk(main, "x", *moves, arguments=["--size", "3X3x3"]).splitlines()[-6:] == [
        "layer 0    layer 1    layer 2",
        "  0 1 2      0 1 2      0 1 2",
        "0 X . .    0 . . .    0 . O .",
        "1 . . O    1 . X .    1 . . .",
        "2 . . .    2 . . .    2 . . X",
        "Player 1 (X) wins!",
    ]


def test_k_and_an_oblong_board_with_wide_labels(talk):
    output = talk(main, "x", "1 10", "0 0", "0 9", arguments=["--size", "2x11", "-k", "2"])
    header, _, row, result = output.splitlines()[-4:]
    assert header.endswith(" 9 10") and row.endswith(" .  X") and len(header) == len(row)
    assert result == "Player 1 (X) wins!"


def test_the_computer_blocks_on_a_bigger_board(talk):
    output = talk(main, "x", "0 0", "0 1", arguments=["--computer", "--size", "3x4", "--seed", "1"])
    rows = output.split("  0 1 2 3\n")[-1].splitlines()
    assert "".join(rows[:3]).count("O") == 2 and not rows[0].startswith("0 X X .")


@pytest.mark.parametrize("arguments", [["--size", "big"], ["--size", "1000"], ["-k", "4"]])
def test_an_impossible_board_gets_one_sentence(capsys, arguments):
    assert main(arguments) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
