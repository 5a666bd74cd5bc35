import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = get_wsgi_application()

# A list of 50 sheets outlives enough of Python's usual collections to set off a full one, which
# takes as long as the page itself.
gc.set_threshold(10_000)
