"""Routes for the log, ratings, careers and seasons."""
