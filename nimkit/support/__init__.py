"""What knows nothing of games: errors, files and downloads."""
