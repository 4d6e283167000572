"""Routes for score sheets."""
