"""Between the database and `rules`: documents, the catalogue, the one write path, the copier."""
