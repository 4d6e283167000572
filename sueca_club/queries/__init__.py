"""Reads: rows in, engine values out. Each starts from a record that `access.find` has let through."""
