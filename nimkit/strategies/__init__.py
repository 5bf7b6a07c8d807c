"""Who plays what."""
