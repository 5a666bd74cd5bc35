"""Signing up and in, passwords and email."""
