"""Double clicks, reloads, and Back and send again."""




SENT_BEFORE = "This was sent before, so it was not done again."
# From a quick double click to a slow one, by when the next page may be there.
GAPS_MS = (120, 450)
