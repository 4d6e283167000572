"""The log with its previews and undo, and changes to ratings and seasons."""
