"""Reading tournaments, their stages and their standings."""
