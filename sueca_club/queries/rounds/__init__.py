"""Reading draws, rounds and tables."""
