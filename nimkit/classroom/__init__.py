"""What a course needs: exercises, the homework, worksheets, releasing and marking."""
