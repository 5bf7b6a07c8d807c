"""Running a student's code, so that a mistake gets a sentence and takes nothing down."""
