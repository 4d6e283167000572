"""Backups of the whole site and archives of one club: writing, keeping and restoring them."""
