"""The `stick` dialogue, and how a command copes with any console."""

import re
import signal
import sys

import pytest

from nimkit.commands.stick import main

pytestmark = pytest.mark.slow


def piles(output):
    found = re.findall(r"^(?:(\|+) )?\((\d+)\)$", output, re.M)
    assert all(len(bars) == int(number) for bars, number in found)
    return [int(number) for _, number in found]


def test_the_user_can_win(talk):
    output = talk(main, 10, "u", 2, 3, 3)
    assert piles(output) == [8, 7, 4, 3, 0]
    assert output.startswith("Welcome") and output.endswith("(0)\nYou win!\n")


def test_the_computer_wins_by_mod4_however_the_answers_are_typed(talk):
    output = talk(main, "\ufeff 13 \r", " Computer\r", "1 ", "\t2", "3\r")
    assert piles(output) == [12, 11, 8, 6, 4, 1, 0]
    assert output.endswith("The computer wins.\n")


@pytest.mark.parametrize("bad", ["9", "", "ten", "-12", "12.0", "²", "1_2", "100001", "9" * 5000])
def test_a_bad_count_is_asked_again(talk, bad):
    assert piles(talk(main, bad, bad, 11, "maybe", "", "C")) == [8]


def test_the_largest_pile(talk):
    assert piles(talk(main, "100,000", "c")) == [99_999]


@pytest.mark.parametrize("bad", ["4", "0", "", "x", "²", "1 2", "1" * 5000])
def test_two_bad_entries_in_a_row_forfeit_and_a_good_one_wipes_the_slate(talk, bad):
    output = talk(main, 20, "u", bad, 1, bad, 1, bad, bad, 1)
    assert piles(output) == [19, 16, 15, 12]
    assert output.count("one more try") == 3
    assert "forfeited" in output.splitlines()[-1]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "utf-8"])
def test_a_real_pipe_with_a_bom_and_stray_bytes(start, encoding):
    process = start("stick", PYTHONIOENCODING=encoding)
    output, errors = process.communicate(b"\xef\xbb\xbf10\r\n\xff\x81\r\nU\r\n2\r\n3")
    assert piles(output.decode().replace("\r", "")) == [8, 7, 4, 3]
    assert b"input has ended" in output.splitlines()[-1]
    assert (process.returncode, errors) == (0, b"")


def test_a_closed_pipe_ends_it_quietly(start):
    process = start("stick")
    process.stdout.close()
    assert process.communicate(b"1000\nc\n1\n")[1] == b""


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_gets_a_sentence(start):
    process = start("stick")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    process.wait(30)
    output, errors = process.communicate()
    assert output.endswith(b"Stopped by Ctrl-C.\n")
    assert (process.returncode, errors) == (130, b"")
