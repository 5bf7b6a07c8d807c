"""What a course needs: the checks of its exercises."""
