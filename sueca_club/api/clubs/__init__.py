"""Routes for clubs and their players."""
