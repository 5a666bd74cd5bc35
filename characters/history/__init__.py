"""The pages of history and the journal, and restoring an earlier state."""
