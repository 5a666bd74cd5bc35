"""What a character is saving for, as the builder and the play view both have it."""
