"""Making traits, and giving them to templates, occupations and items."""
