"""Who may use a data folder, and how its database is opened."""

from tests.processes import free_port, serving
from tests.runtime.programs import command, refusal


def test_a_second_serve_on_one_folder_is_refused_until_the_first_is_killed(tmp_path):
    with serving(tmp_path) as first:
        said = refusal(command(tmp_path, "serve", "--port", str(free_port())))
        assert f"Sueca Club is already running with the data in {tmp_path}." in said
        assert first.is_ready()
    with serving(tmp_path) as second:
        assert second.is_ready()


def test_a_commit_is_synced_through_the_drives_cache(tmp_path):
    ask = "names = 'synchronous', 'fullfsync'\n"
    ask += "print([connection.cursor().execute(f'PRAGMA {n}').fetchone() for n in names])"
    done = command(tmp_path, "shell", "-v0", "-c", f"from django.db import connection; {ask}")
    assert done.stdout == "[(2,), (1,)]\n"
