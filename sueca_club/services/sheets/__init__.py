"""Storing the rows of a score sheet. Scoring calls this, and so do rounds when a change reaches other matches."""
