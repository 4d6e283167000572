"""Storing the rows of a score sheet. Scoring calls this, and so do rounds when they change other matches."""
