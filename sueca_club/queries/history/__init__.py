"""Reading the log, ratings, careers and seasons."""
