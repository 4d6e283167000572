"""Storing the rows of a score sheet, for `scoring` and for `rounds`. Nothing here checks rights."""
