"""Lists as people keep them: bytes to rows, and rows to entries or to results."""
