"""State of the site itself, kept in the database so that any process can serve any request."""

from django.db import models


class Setting(models.Model):
    key = models.CharField(max_length=100, primary_key=True)
    value = models.TextField()


class Counter(models.Model):
    """How often something was done since its window opened."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)
