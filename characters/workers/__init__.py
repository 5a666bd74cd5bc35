"""Heavy jobs on plain data, and the processes that they run in. They never touch the database."""
