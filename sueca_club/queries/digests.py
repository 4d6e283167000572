"""Cache keys for values that rest on many records."""

from hashlib import sha256

from sueca_club.queries import versions


def digest_of(*parts: object) -> str:
    """A short key for these ids and versions, in this database."""
    return f"{versions.epoch()}.{sha256(repr(parts).encode()).hexdigest()}"
