"""Designing and listing templates."""
