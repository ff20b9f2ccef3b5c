import atexit
import os
import shutil
import tempfile

from pesterbox_server.cli import collect_garbage_rarely

collect_garbage_rarely()

# Tests never touch the user's own home folder, database or key.
os.environ["PESTERBOX_HOME"] = tempfile.mkdtemp(prefix="pesterbox-tests-")
atexit.register(shutil.rmtree, os.environ["PESTERBOX_HOME"], ignore_errors=True)
_PROGRAMS = ("CHROME", "HEADLESS_SHELL", "XVFB", "PG_CTL", "NO_SANDBOX", "CHROMEDRIVER", "REDIS_SERVER", "WEED")
_KEPT = [f"PESTERBOX_{name}" for name in ("HOME", "LOOKS", *_PROGRAMS)]
for variable in list(os.environ):
    if variable in ("DATABASE_URL", "REDIS_URL") or (variable.startswith("PESTERBOX_") and variable not in _KEPT):
        del os.environ[variable]
os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}  # neither Pesterbox nor Selenium downloads a browser

from pesterbox_server.settings import *  # noqa: E402, F403

ALLOWED_HOSTS += ["testserver"]  # noqa: F405
WHITENOISE_AUTOREFRESH = True  # or each of a test's clients would list every static file
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
