"""Building, listing and reading characters."""
