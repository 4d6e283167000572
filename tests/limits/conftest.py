import pytest
from django.core.cache import cache

from tests.access.walk import Walk


@pytest.fixture
def walk(db):
    cache.clear()
    return Walk()
