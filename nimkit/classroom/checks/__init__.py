"""The `check_...` functions that judge an answer. `exercises/` says what each lesson asks."""
