import json
import re
import shlex
import subprocess
from pathlib import Path

from tests.processes import MANAGE, environment, require, serving


def holds(reply, shown):
    if isinstance(shown, dict):
        return all(name in reply and holds(reply[name], value) for name, value in shown.items())
    if isinstance(shown, list):
        return len(reply) == len(shown) and all(map(holds, reply, shown))
    return reply == shown


def test_the_example_in_the_docs_gives_the_replies_that_it_shows(tmp_path):
    require("curl")
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    script = re.search(r"```sh\n(.*?)```", page, re.S)[1]
    program = f'sueca-club() {{ {shlex.join(MANAGE)} "$@"; }}\n'
    with serving(tmp_path) as site:
        settings = environment(tmp_path, SITE=site.url, no_proxy="127.0.0.1")
        printed = subprocess.check_output(
            [require("bash"), "-c", program + script], env=settings, timeout=120
        )

    shown = [json.loads(line[2:]) for line in script.splitlines() if line.startswith("# ")]
    assert len(shown) == 10
    for line, wanted in zip(printed.splitlines(), shown, strict=True):
        assert holds(json.loads(line), wanted), line
