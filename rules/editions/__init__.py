"""Settings in numbered editions, and how a game takes a newer one without losing its own work."""
