"""The campaign's own settings, and its backups."""
