"""Measurements of the engine and the site. Each module runs with `python -m`."""
