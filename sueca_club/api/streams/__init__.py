"""The two streams of server-sent events: a pad's, and a tournament's."""
