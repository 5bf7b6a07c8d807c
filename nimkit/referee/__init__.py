"""Judging play with `check`, `review`, `odds` and `tournament`, and the guard on students' code."""
