"""What people write in a game: its setting and chapters, its notes, and journal entries."""
