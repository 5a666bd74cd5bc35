"""Editing a game's rules, abilities, occupations and equipment."""
