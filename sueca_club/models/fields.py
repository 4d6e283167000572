"""Pieces that several models are made of."""

import secrets
from enum import StrEnum

from django.db import models

NAME_LENGTH = 100
PHONE_LENGTH = 40


def new_key() -> str:
    """128 random bits, safe in a link."""
    return secrets.token_urlsafe(16)


def one_of(model: str, field: str, kind: type[StrEnum], *, blank: bool = False) -> models.CheckConstraint:
    values = [*(member.value for member in kind), *([""] if blank else [])]
    return models.CheckConstraint(
        condition=models.Q(**{f"{field}__in": values}), name=f"{model}_{field}_known"
    )
