"""State of the site itself, kept in the database so that any process can serve any request."""

from datetime import timedelta

from django.db import models
from django.utils import timezone


class Setting(models.Model):
    key = models.CharField(max_length=100, primary_key=True)
    value = models.TextField()


class Counter(models.Model):
    """How often something was done since its window opened."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)


class Receipt(models.Model):
    """A form, or an edit that left no history, with the answer that a repeat of it gets."""

    key = models.CharField(max_length=100, primary_key=True)
    answer = models.JSONField(null=True)  # None while the first is being worked on
    at = models.DateTimeField(default=timezone.now, db_index=True)

    KEPT = timedelta(days=30)
    SURELY_KEPT = timedelta(days=28)  # as a browser's clock tells it
