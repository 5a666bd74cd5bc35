"""What goes in and out: equipment lists, game files and stat blocks."""
