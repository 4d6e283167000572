"""Spreadsheets, pictures, calendars and summaries of a tournament."""
