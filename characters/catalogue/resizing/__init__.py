"""The page that makes weapons for another size, and templates at another mass."""
