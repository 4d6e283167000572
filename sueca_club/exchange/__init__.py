"""Files in and out: entry lists, spreadsheets, pictures, calendars and backups."""
