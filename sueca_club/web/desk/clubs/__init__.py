"""The desk's pages for clubs and their players."""
