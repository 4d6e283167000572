"""Whatever goes wrong under /api/, the answer is JSON."""

import json
import sqlite3
from contextlib import closing

from tests.processes import serving
from tests.runtime.programs import Client, fetch


def test_a_failure_a_wrong_host_and_a_wrong_version_answer_in_json_and_pages_in_html(tmp_path, token):
    def code(status, *rest):
        return status, json.loads(rest[-1])["code"]

    with serving(tmp_path) as site:
        assert code(*fetch(f"{site.url}/api/v1/clubs/", Host="hall.test")) == (400, "bad_request")
        assert code(*fetch(f"{site.url}/api/v2/clubs/")) == (404, "not_found")
        with closing(sqlite3.connect(tmp_path / "sueca.sqlite3")) as database:
            database.execute("ALTER TABLE sueca_club_club RENAME TO gone")
        assert code(*Client(site, token).call("GET", "clubs/cafe/")) == (500, "server_error")
        status, headers, page = fetch(f"{site.url}/clubs/cafe/")
        assert (status, headers.get_content_type()) == (500, "text/html")
        assert ("Something went wrong" in page, "no such table" in site.output) == (True, True)
