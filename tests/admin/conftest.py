import pytest

from tests.admin.pages import named
from tests.factories import UserFactory
from tests.fixtures import client_for


@pytest.fixture
def clerk(starter):
    """Site staff, with none of Django's model permissions."""
    return UserFactory(username="clerk", is_staff=True)


@pytest.fixture
def staff(clerk):
    return client_for(clerk)


@pytest.fixture
def chief(starter):
    return UserFactory(username="chief", is_staff=True, is_superuser=True)


@pytest.fixture
def wolf(starter):
    return named(starter, "templates", "Wolf")
