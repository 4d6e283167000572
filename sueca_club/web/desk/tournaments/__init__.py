"""The desk's pages for tournaments, their stages and their standings."""
