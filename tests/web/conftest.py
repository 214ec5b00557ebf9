import pytest

from tests.support.desk import person


@pytest.fixture
def moderator(client, db):
    """Signed in on `client`."""
    user = person()
    client.force_login(user)
    return user
