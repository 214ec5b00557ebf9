import pytest

from tests.support.api import Program


@pytest.fixture
def api(scale):
    return Program()
