"""What a position or a tree looks like."""
