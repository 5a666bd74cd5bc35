"""One set of settings for a laptop, a home network and a public host. See docs/hosting.md."""

import hashlib
import sys
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from config import environment, release

# The wheel carries templates/, static/ and fixtures/ inside this package.
_package = Path(__file__).resolve().parent
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent
DATA_DIR = environment.data_folder()

DEBUG = environment.switch("MANO_DEBUG", False)
SECRET_KEY = environment.text("MANO_SECRET_KEY") or environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
POSTGRESQL_POOL = {
    "min_size": 2,
    "max_size": 12,  # for the eight light and three heavy requests at work, and for /health
    "timeout": 3,  # So a request that finds none in this time has found the database down.
    "reconnect_timeout": 5,  # Or its pauses double, and an outage goes on minutes after its end.
}
BACKUP_MEGABYTES = environment.count("MANO_BACKUP_MB", 2000)
DATABASE_ROUTERS = ["characters.hosting.schema.MigrationRouter"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

INSTALLED_APPS = [
    "characters",
    "rules",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "config.middleware.behind_proxies",
    "django.middleware.security.SecurityMiddleware",
    "config.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "characters.web.turns.take_turns",
    "characters.web.repeats.land_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "characters.accounts.signed_out.finish_signing_out",
    "characters.accounts.borrowed.hand_back",
    "characters.accounts.middleware.renew_session",
    "characters.hosting.loopback.one_name",
    "characters.web.allowances.metered",
    "characters.web.errors.Refusals",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["template_partials.templatetags.partials", "characters.templatetags.live"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Each release has addresses of its own, so a browser need never ask for a static file twice.
RELEASE = release.digest(BASE_DIR, _package.parent)
STATIC_URL = f"/static/{RELEASE}/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_AUTOREFRESH = DEBUG or "runserver" in sys.argv
if not WHITENOISE_AUTOREFRESH:
    WHITENOISE_IMMUTABLE_FILE_TEST = f"^{STATIC_URL}"

# Numbers read the same on every machine.
USE_I18N = False
TIME_ZONE = "UTC"

# People

AUTH_USER_MODEL = "characters.User"
LOGIN_URL = "accounts:sign_in"
SIGN_UP = environment.switch("MANO_SIGN_UP", True)
VISITORS = environment.switch("MANO_VISITORS", True)
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{kind}Validator"}
    for kind in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Cookies ignore ports, so a shared name would let another app on this machine, or a second copy
# of this one, overwrite a visitor's only key to their work.
_installation = hashlib.sha256(f"cookies {SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"mano_session_{_installation}"
CSRF_COOKIE_NAME = f"mano_csrf_{_installation}"
LENDER_COOKIE_NAME = f"mano_lender_{_installation}"
SIGNED_OUT_COOKIE_NAME = f"mano_signed_out_{_installation}"
CSRF_FAILURE_VIEW = "characters.web.errors.csrf_failure"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

# The address

SITE_URL = environment.site_url()
_site = urlsplit(SITE_URL)
_domain = split_domain_port(_site.netloc)[0]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_domain])]
ONE_LOOPBACK_NAME = False  # `start` turns it on where 127.0.0.1 is sure to reach this server.
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []

_tls = _site.scheme == "https"
PROXIES = environment.count("MANO_PROXIES", 1 if _tls else 0)
if _tls:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _site.netloc
    SECURE_REDIRECT_EXEMPT = [r"^health/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Over plain HTTP, browsers log it as an error.

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Files may have 10 MB, or 150 with pictures. The slack lets a larger one be refused in words, and
# a preview post its file back as text.
MOST_REQUEST_BYTES = 160 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # A page of the admin's editable list.
CACHES = {
    # Pieces of pages, under stamps that come from the database.
    "default": {"BACKEND": "characters.storage.cache.MarkupCache"},
}

# Mail and logs

_mail = environment.mail()
globals().update(_mail)
MAIL_CONFIGURED = bool(_mail)
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.text("MANO_MAIL_FROM") or f"mano@{_domain or 'localhost'}"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "filters": {"brief": {"()": "config.logs.BriefRefusals"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "timed", "filters": ["brief"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO" if DEBUG else "ERROR"},
        "waitress.queue": {"level": "ERROR"},  # A short queue is no news.
    },
}
