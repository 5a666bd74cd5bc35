"""What presses would mean, sent ahead, so that the play page shows them without the server."""
