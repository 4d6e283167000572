from contextlib import contextmanager

import pytest

from engine.errors import RuleError


@contextmanager
def refused(code, **values):
    """Assert that the block raises a `RuleError` with this code and at least these values."""
    with pytest.raises(RuleError) as caught:
        yield
    assert caught.value.code is code
    assert {name: caught.value.values[name] for name in values} == values
