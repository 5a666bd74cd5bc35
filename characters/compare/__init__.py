"""Two characters, templates, weapons or pieces of armor, side by side."""
