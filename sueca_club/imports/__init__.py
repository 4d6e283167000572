"""Importing lists of entries and of past results."""
