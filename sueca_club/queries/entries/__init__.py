"""Reading a tournament's entries, and the door."""
