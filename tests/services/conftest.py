from tests.api.conftest import club, desk, event, long_event, scorer, staff, table, visitor  # noqa: F401
