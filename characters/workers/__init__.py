"""Heavy jobs on plain data. They never touch the database."""
