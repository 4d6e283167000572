"""Changes to score sheets. `access.sheet_policy` says who may make them."""
