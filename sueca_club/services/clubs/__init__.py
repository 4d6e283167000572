"""Changes to clubs and their players."""
