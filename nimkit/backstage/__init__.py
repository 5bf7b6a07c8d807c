"""What keeps the algorithms in core/ short: checks, limits, records and explanations."""
