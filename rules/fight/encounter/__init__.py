"""One fight for the whole table: whose turn it is, what each can do, and what comes of it."""
