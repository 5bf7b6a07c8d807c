"""The stick game in a terminal. It opens as the homework must, so `check_stick` passes it.

Name: nimkit
Course: Game strategy
Date: December 2026
Assignment: 1
Synopsis: You and the computer take 1, 2 or 3 sticks in turn. Whoever takes the last one wins.
"""

import argparse
import re
import sys

from nimkit.commands.console import ask, run
from nimkit.core.match import Match
from nimkit.games.sticks import Sticks, mod4

FEWEST, MOST = 10, 100_000
RULES = "We take 1, 2 or 3 sticks in turn. Whoever takes the last stick wins."


def main(arguments: list[str] | None = None) -> int:
    argparse.ArgumentParser(prog="stick", description=RULES).parse_args(arguments)
    return run(play)


def play() -> None:
    """One game, from the greeting to the winner."""
    print("Welcome to the stick game!")
    print(RULES)
    match = Match(Sticks(ask_pile()))
    computer = 1 if ask_computer_starts() else 2
    while not match.over:
        if match.turn == computer:
            taken = mod4(match.game, match.position)
            print(f"The computer takes {taken}.")
        elif move := ask_move():
            taken = move
        else:
            print("That is two bad entries in a row, so you have forfeited. The computer wins.")
            return
        match = match.after(taken)
        print(f"{'|' * match.position} ({match.position})".lstrip())
    print("The computer wins." if match.winner == computer else "You win!")


def ask_pile() -> int:
    while True:
        answer = ask(f"How many sticks shall we play with ({FEWEST} or more)?")
        if re.fullmatch(r"\+?(\d{1,9}|\d{1,3},\d{3})", answer):
            sticks = int(answer.replace(",", ""))
            if FEWEST <= sticks <= MOST:
                return sticks
        print(f"Please type a whole number from {FEWEST} to {MOST:,}, such as 21.")


def ask_computer_starts() -> bool:
    while True:
        answer = ask("Who goes first, the computer (c) or the user (u)?")
        if answer in ("c", "computer", "u", "user"):
            return answer.startswith("c")
        print("Please type c for the computer, or u to go first yourself.")


def ask_move() -> int | None:
    """The sticks that the user takes, or None after two bad entries in a row."""
    options = {"1": 1, "2": 2, "3": 3}
    question = "How many sticks do you take?"
    answer = ask(question)
    if answer not in options:
        print("You may take 1, 2 or 3 sticks. You have one more try.")
        answer = ask(question)
    return options.get(answer)


if __name__ == "__main__":
    sys.exit(main())
