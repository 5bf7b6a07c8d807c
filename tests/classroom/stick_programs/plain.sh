#!/bin/bash
# Name: Student D
# Course: CS 101
# Date: March 3, 2026
# Assignment 1
# Synopsis: Plays the stick game. The tests break this program too.

show() {
    for ((i = 0; i < n; i++)); do echo -n "|"; done
    echo " ($n)"
}

echo "Let's play with sticks."
read -p "How many sticks? " n
until [[ $n =~ ^[0-9]+$ ]] && [ "$n" -ge 10 ]; do
    read -p "10 or more, please: " n
done
while [[ $turn != c && $turn != u ]]; do
    read -p "Who goes first? " turn
done
while [ $n -gt 0 ]; do
    if [ $turn = c ]; then
        take=$((n % 4))
        [ $take -eq 0 ] && take=1
        last=computer turn=u
    else
        read -p "Your move: " take
        if [[ $take != [123] ]]; then
            read -p "Enter 1, 2 or 3: " take
            [[ $take != [123] ]] && echo "The user has forfeited." && exit 1
        fi
        last=user turn=c
    fi
    n=$((n - take))
    show
done
echo "The $last is the winner."
