"""Judging play: check, review, odds, tournament."""
