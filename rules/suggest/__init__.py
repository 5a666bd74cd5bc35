"""Suggested builds: finishing and equipping a character, in any game."""
