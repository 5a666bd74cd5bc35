"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("MANO_") or name == "EMAIL_URL"]:
    del os.environ[_name]
_folder = os.environ["MANO_DATA_DIR"] = tempfile.mkdtemp(prefix="mano-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since threads cannot take turns on a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_folder, "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Spares each test client a scan of the static files.
