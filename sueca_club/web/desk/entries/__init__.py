"""The desk's pages for a tournament's entries, and the door."""
