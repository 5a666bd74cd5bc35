"""Setting up, starting, testing and measuring a checkout."""
