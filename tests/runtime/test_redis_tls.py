"""`rediss://` against a real Redis, whose certificate is for `localhost` and signed by itself."""

import subprocess

import pytest

from tests.processes import free_port, require, running, serving, wait_for
from tests.runtime.programs import Evening, command, listens, refusal

# Commands try the address with another client as they start, so this goes straight to the broker's.
CONNECT = """
from sueca_club.celery import app
try:
    app.connection_for_write().ensure_connection(max_retries=0)
    print("connected")
except Exception as error:
    print(error)
"""


@pytest.fixture(scope="module")
def secure_redis(tmp_path_factory):
    """Run a Redis with TLS, and yield its port and the file of its certificate."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    make = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 2 -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([require("openssl"), *make.split(), *names], cwd=folder, check=True, capture_output=True)
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    files = ["--tls-cert-file", "cert.pem", "--tls-key-file", "key.pem", "--save", ""]
    with running([require("redis-server"), *options.split(), *files], folder / "redis.log", cwd=folder):
        wait_for(lambda: listens(port), "Redis")
        yield port, str(folder / "cert.pem")


@pytest.mark.parametrize(
    ("address", "system_trusts_it", "said"),
    [
        ("localhost:{port}/0", False, "self-signed certificate"),
        ("localhost:{port}/0", True, "connected"),
        ("127.0.0.1:{port}/0", True, "certificate is not valid for '127.0.0.1'"),
        ("127.0.0.1:{port}/0?ssl_ca_certs={file}", False, "certificate is not valid for '127.0.0.1'"),
    ],
)
def test_the_broker_checks_the_certificate_and_its_name(
    tmp_path, secure_redis, address, system_trusts_it, said
):
    port, file = secure_redis
    settings = {"SSL_CERT_FILE": file} if system_trusts_it else {}
    url = f"rediss://{address.format(port=port, file=file)}"
    assert said in command(tmp_path, "shell", "-c", CONNECT, REDIS_URL=url, **settings).stdout


def test_a_private_authority_is_trusted_once_the_address_names_it(tmp_path, token, secure_redis):
    port, file = secure_redis
    url = f"rediss://localhost:{port}/0"
    assert "certificate verify failed" in refusal(command(tmp_path, "beat", REDIS_URL=url))
    with serving(tmp_path, REDIS_URL=f"{url}?ssl_ca_certs={file}") as site:
        evening = Evening(site, token)
        evening.begin()
        evening.send("GET", f"{evening.stage}standings/")
        assert "not answering" not in site.output
