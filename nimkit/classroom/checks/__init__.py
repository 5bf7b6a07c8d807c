"""The lessons' checks. Students' notebooks call them by these names, so no name may change."""

from collections.abc import Callable
from typing import Any

from nimkit.classroom.checks import entries, inventing, matchboxes, piles, rule_lists, searching

CHECKS: dict[str, Callable[..., Any]] = {
    "02 my_labels": piles.labels,
    "02 is_losing": piles.losing_piles,
    "02 my_move": piles.stick_strategy,
    "02 moves_left": piles.game_length,
    "03 misere_move": piles.misere_strategy,
    "03 is_losing": piles.losing_piles_for_1_3_4,
    "03 nim_sum": piles.nim_sum,
    "03 winning_move": piles.winning_nim_move,
    "03 nim_move": piles.nim_strategy,
    "04 fork_cells": rule_lists.fork_cells,
    "04 forks": rule_lists.fork_finder,
    "04 careful_block": rule_lists.fourth_rule,
    "04 set_a_trap": rule_lists.ninth_rule,
    "05 move_values": searching.move_values,
    "05 value": searching.minimax_value,
    "05 best_move": searching.best_move,
    "05 count_games": searching.game_count,
    "06 skipped_leaves": searching.skipped_leaves,
    "06 my_order": searching.move_order,
    "06 value": searching.remembered_value,
    "06 guess": searching.estimate,
    "07 box_for_5": matchboxes.box_after_three_games,
    "07 chance": matchboxes.chance,
    "07 favourite": matchboxes.favourite,
    "07 settings": matchboxes.settings,
    "08 queen_squares": inventing.queen_squares,
    "08 MyGame": inventing.own_game,
    "08 MyBoard": inventing.own_board,
    "08 make_button": inventing.move_button,
    "08 strategy": entries.beats_greedy,
    "08 stretch": entries.beats_careful_rival,
    "homework": piles.stick_program,
}
