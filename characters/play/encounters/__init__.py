"""Encounters: one page for the whole table, of which each person sees their own part."""
