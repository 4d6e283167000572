"""Backups of a whole site, and the archive of one club. Both are the same kind of file."""
