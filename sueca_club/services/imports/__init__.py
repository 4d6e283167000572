"""Storing what a list says, once it is read: entries, and past results."""
