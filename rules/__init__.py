"""The game of Mano a Mano, in exact numbers. Nothing here imports Django."""
