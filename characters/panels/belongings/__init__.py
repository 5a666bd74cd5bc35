"""Inventories, coins, gifts and riding, which the builder, the play view and stashes share."""
