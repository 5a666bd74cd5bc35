"""Settings that are published here: their authors' pages, and their editions' readers'."""
