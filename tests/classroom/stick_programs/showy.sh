#!/usr/bin/env bash
: <<'ABOUT'
Written by Student E
Class: Unix Tools
Created 3.3.2026
HW 1
Purpose - the stick game, in strict mode and with functions.
ABOUT
set -euo pipefail

draw() { printf '\e[32m%s (%d)\e[0m\n' "$(printf '%*s' "$1" '' | tr ' ' '|')" "$1"; }

get_move() {
    local key
    for warning in "Options: 1/2/3" "Too many mistakes. You lose."; do
        read -rn 1 -p "Take: " key
        echo > /dev/stderr
        case $key in 1 | 2 | 3) echo "$key"; return ;; esac
        echo "$warning" > /dev/stderr
    done
    return 1
}

main() {
    clear || true
    printf '%s\n' "*** NIM ***" "Last stick wins." | while read -r line; do echo "$line"; done
    read -r pile who <<< "0 nobody"
    while ! [ "$pile" -ge 10 ] 2> /dev/null; do echo "Number of sticks:"; read -r pile; done
    until [[ $who =~ ^[cu]$ ]]; do printf 'First (c/u): '; read -r; who=$REPLY; done
    while ((pile > 0)); do
        if [[ $who == c ]]; then
            sleep 2
            pile=$((pile - (pile % 4 ? pile % 4 : 1))) who=u name="Computer player"
        else
            move=$(get_move) || exit 0
            pile=$((pile - move)) who=c name=Human
        fi
        draw "$pile"
    done
    echo "Thank you for playing - winner: $name"
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then main; fi
