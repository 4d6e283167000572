"""All writes. A service owns its transaction, checks rights and rules, and writes the log.

`by` is who acts. `set_aside` is an organiser's agreement to strike out play in a later match, if the change
gives that match other pairs. `revision` is the one that the caller last saw: an outdated one is refused.
"""
