"""Django's dates are too long for a table, and give months a capital. Brazil falls back on these too."""

DATE_FORMAT = "j b Y"
DATETIME_FORMAT = r"j b Y à\s H:i"
