"""Storage and the web. Every number comes from `rules`."""
