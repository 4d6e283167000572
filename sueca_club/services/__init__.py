"""Writes. Each owns its transaction, checks rights and rules, and writes the log."""
