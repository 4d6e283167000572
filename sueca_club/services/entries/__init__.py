"""Changes to a tournament's entries, and the door."""
