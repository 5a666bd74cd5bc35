"""Running a site: its database, backups, address, first admin and health."""
