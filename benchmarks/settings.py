"""The real settings, plus the routes that the app is measured beside."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.yardsticks"
