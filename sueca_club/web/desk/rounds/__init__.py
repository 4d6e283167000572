"""The desk's pages for draws, rounds and tables."""
