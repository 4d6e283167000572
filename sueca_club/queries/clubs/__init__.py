"""Reading clubs and their players."""
