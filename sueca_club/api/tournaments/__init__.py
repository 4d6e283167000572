"""Routes for tournaments, their stages and their standings."""
