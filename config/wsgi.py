import gc
import os

from django.conf import settings
from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# Only a server has the pool. A command connects directly, and so can say at once why it cannot.
database = settings.DATABASES["default"]
if database["ENGINE"] == "django.db.backends.postgresql":
    database.setdefault("OPTIONS", {})["pool"] = settings.POSTGRESQL_POOL

application = get_wsgi_application()

# These need the models, which are now loaded.
from characters.hosting import routine  # noqa: E402
from characters.web import held  # noqa: E402

held.sweep()
request_started.connect(routine.on_request)

# A list of 50 sheets outlives enough of Python's usual collections to set off a full one, which
# takes as long as the page itself.
gc.set_threshold(10_000)
gc.freeze()  # A full one stops every thread, and need not visit what lives as long as the server.
