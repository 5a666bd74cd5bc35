"""Share links, and the copies that their readers take."""
