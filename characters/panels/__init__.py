"""What several jobs draw: the sheet, cards, the odds, wounds and read-only pages."""
