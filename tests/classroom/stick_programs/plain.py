# Name: Student A
# Course: CS 101
# Date: 2026-03-03
# Assignment: 1
# Synopsis: Plays the stick game. The tests break this program in one way at a time.


def show(n):
    print("|" * n, f"({n})")


def main():
    print("Welcome to the stick game!")
    answer = input("How many sticks? ")
    while not answer.isdigit() or int(answer) < 10:
        answer = input("That will not do. How many sticks? ")
    n = int(answer)
    turn = input("Who starts (c/u)? ")
    while turn not in ("c", "u"):
        turn = input("Please type c or u: ")
    strikes = 0
    while n > 0:
        if turn == "c":
            n -= n % 4 or 1
            show(n)  # computer
            turn = "u"
            continue
        move = input("Your move: ")
        if move in ("1", "2", "3"):
            strikes = 0  # wiped
            n -= int(move)
            show(n)  # user
            turn = "c"
            continue
        strikes += 1
        if strikes == 2:
            print("You forfeit.")
            return
        print("Take 1, 2 or 3.")
    print("You win!" if turn == "c" else "I win!")


if __name__ == "__main__":
    main()
