"""What knows nothing of games: errors, arguments, English, shapes, SVG, HTML and files."""
