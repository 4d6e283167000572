"""Reading a spreadsheet or pasted text into entries or results. Nothing here uses the database."""
