"""The party's stash, and the game master's hoards."""
