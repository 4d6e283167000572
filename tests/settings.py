"""The site's own settings, on a scratch folder, with tasks run as soon as they are queued."""

import atexit
import os
import shutil
import tempfile

os.environ["SUECA_DATA_DIR"] = tempfile.mkdtemp(prefix="sueca-tests-")
atexit.register(shutil.rmtree, os.environ["SUECA_DATA_DIR"], ignore_errors=True)
os.environ["SUECA_LANGUAGE"] = "en"
for name in ("REDIS_URL", "SUECA_HTTPS_HOST", "SUECA_SECRET_KEY", "SUECA_ALLOWED_HOSTS", "SUECA_BACKUP_DIR"):
    os.environ.pop(name, None)
# A name of its own, so that the tests never reach the server of a real site by accident.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from sueca_club.settings import *  # noqa: E402, F403

CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all the static files when it is made.
WHITENOISE_AUTOREFRESH = True
