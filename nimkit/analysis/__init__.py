"""Questions about a whole game: how big it is, its Grundy values, and quick verdicts."""
