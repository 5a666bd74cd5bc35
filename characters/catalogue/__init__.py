"""Editing a game's rules, abilities, templates, occupations and equipment."""
