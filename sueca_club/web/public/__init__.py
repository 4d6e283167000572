"""What players see, with no account."""
