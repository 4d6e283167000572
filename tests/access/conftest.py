from tests.web.conftest import club, desk, make_stage, staff

__all__ = ["club", "desk", "make_stage", "staff"]
