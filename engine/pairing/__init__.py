"""The algorithms that decide who plays whom."""
