"""Fights: rolls, harm, odds, turns at the table, duels and the real-time clock."""
