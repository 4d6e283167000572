"""The pages that players see, with no account."""
