"""Changes to draws, rounds and tables."""
