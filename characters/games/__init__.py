"""A group and its game: the party, the players, offered templates and the trash."""
