"""History in words, and the journal."""
