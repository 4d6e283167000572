"""Live updates: announcing that something has changed, and keeping the open streams up to date."""
