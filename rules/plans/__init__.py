"""What a player is saving for: the goals, the stages that reach them, and buying them."""
