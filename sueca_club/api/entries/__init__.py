"""Routes for a tournament's entries, and the door."""
