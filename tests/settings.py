import atexit
import os
import shutil
import tempfile

from pesterbox import browser_programs, programs
from pesterbox_server.cli import collect_garbage_rarely
from tests import optional_programs

collect_garbage_rarely()

# Tests never touch the user's own home folder, database or key.
os.environ["PESTERBOX_HOME"] = tempfile.mkdtemp(prefix="pesterbox-tests-")
atexit.register(shutil.rmtree, os.environ["PESTERBOX_HOME"], ignore_errors=True)
_DECLARED = [each for module in (programs, browser_programs, optional_programs) for each in vars(module).values()]
_KEPT = [each.variable for each in _DECLARED if isinstance(each, programs.Program)]
_KEPT += [f"PESTERBOX_{name}" for name in ("HOME", "LOOKS", "NO_SANDBOX")]
for variable in list(os.environ):
    if variable in ("DATABASE_URL", "REDIS_URL") or (variable.startswith("PESTERBOX_") and variable not in _KEPT):
        del os.environ[variable]
os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}  # neither Pesterbox nor Selenium downloads a browser

from pesterbox_server.settings import *  # noqa: E402, F403

ALLOWED_HOSTS += ["testserver"]  # noqa: F405
WHITENOISE_AUTOREFRESH = True  # or each of a test's clients would list every static file
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
