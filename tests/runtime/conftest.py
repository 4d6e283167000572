import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.runtime.programs import create_club, postgres, token_from
from tests.runtime.servers import Cluster


@pytest.fixture(scope="session")
def first_club(tmp_path_factory):
    """Run `create_club` in a new folder. Return the folder and what the command printed."""
    folder = tmp_path_factory.mktemp("club") / "never" / "migrated"
    return folder, create_club(folder)


@pytest.fixture
def token(first_club, tmp_path):
    """Fills `tmp_path` with a site that has the club `cafe`."""
    folder, made = first_club
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    return token_from(made)


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with postgres() as url:
        yield Cluster(url, tmp_path_factory.mktemp("cluster"))


@pytest.fixture
def meanwhile():
    """Provide a function that starts a call in another thread and returns its future."""
    with ThreadPoolExecutor(12) as callers:
        yield callers.submit
