"""Running a student's code, so that a slip gets a sentence and takes nothing down."""
