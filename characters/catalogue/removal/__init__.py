"""Deleting an entry, or merging it into another."""
