"""Changes to tournaments, their stages and their standings."""
