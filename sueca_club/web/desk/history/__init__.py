"""The desk's pages for the log, ratings, careers and seasons."""
