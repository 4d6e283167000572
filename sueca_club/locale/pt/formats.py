"""Portuguese dates, for Brazil too. Django's are too long for a table, and give months a capital."""

DATE_FORMAT = "j b Y"
DATETIME_FORMAT = r"j b Y à\s H:i"
