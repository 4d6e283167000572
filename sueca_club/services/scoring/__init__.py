"""Score sheets. `policy` says what may be done to one, and the other modules do it."""
