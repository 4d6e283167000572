"""Putting the engine's codes, the log and results into words, in the reader's language."""
