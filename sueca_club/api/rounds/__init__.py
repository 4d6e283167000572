"""Routes for draws, rounds and tables."""
