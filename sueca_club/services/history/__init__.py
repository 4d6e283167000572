"""Changes to the log, ratings, careers and seasons."""
