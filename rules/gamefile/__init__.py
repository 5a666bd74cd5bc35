"""The game file: one JSON document for a game, a character or a template."""

FORMAT = "mano-a-mano"
VERSION = 1
