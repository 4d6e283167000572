"""The desk's pages for score sheets."""
