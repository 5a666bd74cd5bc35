"""Duels, the balance chart and the engine export."""
