"""The languages on offer, their catalogues and their formats."""
