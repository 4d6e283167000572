import pytest
from django.http import HttpResponse

from sueca_club.gate import Gate


@pytest.mark.parametrize(
    ("proxy", "path", "size", "unread"),
    [
        ("sueca.test", "/login/", 9_999_999, 0),
        ("sueca.test", "/api/v1/clubs/", 2_000_000, 0),
        ("sueca.test", "/login/", 10_000_000, 10_000_000),
        ("sueca.test", "/api/v1/site/clubs/", 100, 100),
        ("", "/login/", 100, 100),
    ],
)
def test_a_refused_body_is_read_to_its_end_only_if_a_proxy_holds_it(rf, settings, proxy, path, size, unread):
    settings.HTTPS_HOST = proxy
    request = rf.post(path, bytes(size), content_type="application/zip")
    assert Gate(lambda _request: HttpResponse(status=413))(request).status_code == 413
    assert len(request.read()) == unread
