"""The desk's pages for the log and for seasons."""
