"""What changes several things at once: copying, merging a file, awards, leaving."""
