"""Locks, and long changes that must not keep other writers waiting."""
