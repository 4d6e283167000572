"""Reading score sheets."""
