"""A game's notes, and the page on which a note or a journal entry is written."""
