"""The commands of the systemd units behind deploy/Caddyfile, with Caddy's own certificates, on loopback."""

import json
import re
import secrets
import socket
import ssl
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from sueca_club.asgi.application import THREADS
from sueca_club.backups.container import MAX_UPLOAD_SIZE
from tests.processes import free_port, require, running, wait_for
from tests.runtime.listening import pad_of
from tests.runtime.programs import Evening, command, fetch, listens

DEPLOY = Path(__file__).parents[2] / "deploy"
NAME, PASSWORD = "sueca.test", "trunfo de copas"


def arguments_of(unit, queue=""):
    text = (DEPLOY / "systemd" / f"sueca-{unit}.service").read_text(encoding="utf-8")
    line = re.search(r"^ExecStart=\S+/sueca-club (.+)", text, re.MULTILINE)[1]
    return line.replace("%i", queue).replace("${WEB_PROCESSES}", "2").split()


class Visitor:
    """Checks the certificate, keeps cookies, and calls from a loopback address of its own."""

    def __init__(self, server, address="127.0.0.1"):
        self.server, self.address, self.cookies = server, address, SimpleCookie()

    def connect(self):
        plain = socket.create_connection(("127.0.0.1", self.server.port), 60, (self.address, 0))
        connection = HTTPConnection(NAME, self.server.port)
        trusting = ssl.create_default_context(cafile=self.server.certificate)
        connection.sock = trusting.wrap_socket(plain, server_hostname=NAME)
        return closing(connection)

    def ask(self, path, body=None, method=None, **headers):
        headers["Cookie"] = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        with self.connect() as connection:
            # A refusal may come, and the connection close, before all of a large body is sent.
            with suppress(OSError):
                connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            reply = connection.getresponse()
            reply.text = reply.read().decode(errors="replace")
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return reply

    def submit(self, path, headers=(), **fields):
        self.ask(path)
        body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"].value, **fields})
        usual = {"Content-Type": "application/x-www-form-urlencoded", "Origin": self.server.origin}
        return self.ask(path, body, **usual | dict(headers))


class EveningByProxy(Evening):
    def call(self, method, path, body=None, by=None):
        headers = {"Authorization": by or f"Token {self.token}", "Content-Type": "application/json"}
        reply = Visitor(self.server).ask(
            f"/api/v1/{path}", json.dumps(body) if body else None, method, **headers
        )
        return reply.status, reply.text

    def __init__(self, server):
        self.server = server
        super().__init__(server.site, server.token)


@pytest.fixture(scope="module")
def server(cluster, tmp_path_factory):
    caddy, folder, port = require("caddy"), tmp_path_factory.mktemp("proxy"), free_port()
    settings = {"SUECA_HTTPS_HOST": f"{NAME}:{port}", "SUECA_SECRET_KEY": secrets.token_urlsafe(50)}
    with cluster.server(folder, **settings) as server:
        server.port, server.plain_port, server.origin = port, free_port(), f"https://{NAME}:{port}"
        server.certificate = folder / "caddy/pki/authorities/local/root.crt"
        server.site = server.serve("web", *arguments_of("web")[1:])
        server.start("draws", *arguments_of("worker@", "draws"))
        options = ["local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
        env = {
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)),
            "SUECA_HTTPS_HOST": settings["SUECA_HTTPS_HOST"],
            "CADDY_UPSTREAM": urlsplit(server.site.url).netloc,
            "CADDY_OPTIONS": "\n".join([*options, f"http_port {server.plain_port}", f"https_port {port}"]),
        }
        with running([caddy, "run", "--config", DEPLOY / "Caddyfile"], server.log("caddy"), env=env):
            wait_for(server.site.is_ready, "the site")
            wait_for(
                lambda: listens(port) and b"certificate obtained" in server.log("caddy").read_bytes(), "Caddy"
            )
            server.owner = Visitor(server)
            assert server.site.first_run_link.startswith(f"{server.origin}/first-run/")
            account = {"username": "dona", "password": PASSWORD, "again": PASSWORD}
            link = urlsplit(server.site.first_run_link).path
            made = server.owner.submit(link, do="save", keep="", time_zone="Europe/Lisbon", **account)
            assert made.status == 302
            yield server
        assert "Traceback" not in server.output()


def test_check_deploy_is_clean(server):
    done = command(server.folder, "check", "--deploy", "--fail-level", "WARNING", **server.settings)
    assert (done.stdout, done.stderr) == ("System check identified no issues (0 silenced).\n", "")


def test_plain_http_is_sent_to_https_by_the_proxy_and_by_the_site(server):
    for port in (server.plain_port, urlsplit(server.site.url).port):
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request("GET", "/login/", headers={"Host": NAME})
            assert re.fullmatch(
                rf"https://{NAME}(:\d+)?/login/", connection.getresponse().headers["Location"]
            )
    assert fetch(f"{server.site.url}/healthz")[0] == 200


def test_signing_in_sets_secure_cookies_and_works_only_from_the_site_itself(server):
    visitor, account = Visitor(server), {"username": "dona", "password": PASSWORD}
    assert visitor.submit("/login/", {"Origin": "https://other.test"}, **account).status == 403
    reply = visitor.submit("/login/", **account)
    assert (reply.status, reply.headers["Location"]) == (302, "/desk/")
    assert reply.headers["Strict-Transport-Security"].startswith("max-age=31536000")
    assert [visitor.cookies[name]["secure"] for name in ("sessionid", "csrftoken")] == [True, True]


def test_the_site_knows_each_clients_address_whatever_the_client_claims(server):
    claim = {"X-Forwarded-For": "127.0.0.99", "X-Forwarded-Proto": "http"}
    for address in ("127.0.0.7", "127.0.0.8"):
        assert Visitor(server, address).submit("/login/", claim, username="rui", password="no").status == 200
    noted = server.sql("SELECT host(ip_address) FROM axes_accessattempt ORDER BY 1")
    assert noted == [("127.0.0.7",), ("127.0.0.8",)]


def test_a_pair_scores_with_the_key_on_its_card(server):
    evening = EveningByProxy(server)
    match = evening.begin()[0]
    key = evening.send("GET", f"entries/{match['a']}/")["key"]
    assert server.origin in server.owner.ask(f"/desk/{evening.home}connect/").text
    pad = Visitor(server).ask("/pad/").text
    files = re.findall(r'(?:href|src)="(/static/[^"]+)"', pad)
    assert {Visitor(server).ask(file).status for file in files} == {200}
    hand = {"key": "k", "number": 1, "points_a": 95}
    assert evening.call("POST", f"matches/{match['id']}/hands/", hand, f"Entry {key}")[0] == 201
    assert evening.points(match) == [95]


def test_events_pass_the_proxy_as_they_happen(server):
    evening = EveningByProxy(server)
    match = evening.begin()[0]
    with Visitor(server).connect() as connection, pad_of(evening, match["b"], connection) as phone:
        assert phone.is_pushed_a_hand(lambda number: evening.hand(match, number))


def test_phones_that_stall_half_way_through_a_request_keep_nobody_waiting(server):
    with ExitStack() as stalled:
        headers = {"Authorization": f"Token {server.token}", "Content-Type": "application/json"}
        for _ in range(3 * sum(THREADS.values())):
            connection = stalled.enter_context(Visitor(server).connect())
            connection.request(
                "POST", "/api/v1/clubs/cafe/players/", b"{", headers | {"Content-Length": "99"}
            )
        assert [Visitor(server).ask("/healthz").status for _ in range(10)] == [200] * 10


def test_the_largest_archive_gets_through_for_the_sites_owner_alone(server):
    def upload(visitor, size):
        visitor.ask("/login/")
        head = b'--x\r\nContent-Disposition: form-data; name="do"\r\n\r\nsave\r\n'
        head += b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.zip"\r\n\r\n'
        parts = [head, *[bytes(size // 200)] * 200, b"\r\n--x--\r\n"]
        headers = {
            "Content-Type": "multipart/form-data; boundary=x",
            "Content-Length": str(sum(map(len, parts))),
            "Origin": server.origin,
            "X-CSRFToken": visitor.cookies["csrftoken"].value,
        }
        return visitor.ask("/desk/load-club/", iter(parts), **headers)

    # Only a site that has read the whole file can say what is wrong with it.
    assert "This file is not a Sueca Club backup" in upload(server.owner, MAX_UPLOAD_SIZE).text
    assert upload(Visitor(server), 9_000_000).status == 413
