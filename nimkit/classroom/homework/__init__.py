"""`check_stick`: run a student's own stick program, and judge it rule by rule."""
