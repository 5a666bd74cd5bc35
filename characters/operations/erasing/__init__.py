"""What `accounts.erasure` does to games: the fate of each, and taking out work and name."""
