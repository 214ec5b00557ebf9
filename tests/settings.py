"""The product's settings, cut off from the developer's own and pointed at throw-away servers."""

import atexit
import os
import shutil
import tempfile

from factcheck.embedded import servers

for name in list(os.environ):
    if name.startswith(("FACTCHECK_", "OPENAI_", "EMAIL_URL")) and name != "FACTCHECK_CACHE":
        del os.environ[name]

# Only a name so far: the `servers` fixture starts Postgres and Redis there when a test first needs them.
SOCKETS = servers.new_socket_folder()
os.environ.update(
    FACTCHECK_ENV_FILE=os.devnull,
    FACTCHECK_HOME=tempfile.mkdtemp(prefix="factcheck-tests-"),
    DATABASE_URL=servers.database_url(SOCKETS),
    # As `up` sets it: torch would otherwise spin on cores that the servers under test need.
    OMP_WAIT_POLICY="PASSIVE",
    REDIS_URL=servers.redis_url(SOCKETS),
)
atexit.register(shutil.rmtree, os.environ["FACTCHECK_HOME"], ignore_errors=True)

from factcheck.settings import *  # noqa: E402, F403

ALLOWED_HOSTS = [*ALLOWED_HOSTS, "testserver"]  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client lists every static file before its first request.
WHITENOISE_AUTOREFRESH = True
