"""The settings that a game follows, and the updates that they offer."""
