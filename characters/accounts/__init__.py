"""Visitors, signing up and signing in."""
