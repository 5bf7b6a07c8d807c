"""
=========================
Student B
COMP 1010, section 2
3 March 2026
Homework #1
A colourful stick game, with pauses for suspense and random teasing.
=========================
"""

import random
import sys
from time import sleep

TEASES = ["I will win this.", "You can't beat me!", "Hmm...", "You lose in the end, you know."]


def say(text, colour=36):
    sleep(1)
    print(f"\033[1;{colour}m{text}\033[0m")


def number(prompt):
    sys.stdout.write(prompt + "\n> ")
    try:
        return int(sys.stdin.readline())
    except ValueError:
        return -1


def user_move(pile):
    for warning in ("Only one, two or three!", "Disqualified ☹"):
        move = number(f"The pile is {'|' * pile} ({pile}). Take (1), (2) or (3)?")
        if 1 <= move <= 3:
            return move
        say(warning, 31)
    sys.exit(1)


def main():
    say("\033[2J╔════════╗\n║ STICKS ║\n╚════════╝\nA pile looks like this: ||||| (5)")
    while (pile := number("Size of the pile? At least ten (10).")) < 10:
        say("No.")
    while (first := input("[C]omputer or [U]ser first? ").lower()) not in ["c", "u"]:
        pass
    computer = first == "c"
    say("|" * pile + f" ({pile})")
    while pile:
        if computer:
            say(random.choice(TEASES))
        pile -= max(1, pile % 4) if computer else user_move(pile)
        if not pile:
            say("Computer loses" if not computer else "User loses")
        say("|" * pile + f" ({pile})", 33)
        computer = not computer
    input("Press Enter to leave")


if __name__ == "__main__":
    main()
