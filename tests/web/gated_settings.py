"""The real settings, for a server whose heavy requests go on until a test lets them go."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.web.gated_urls"
