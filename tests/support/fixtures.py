"""Fixtures for tests of the desk's services, pages and API."""

from importlib import import_module

import pytest
from django.apps import apps

from tests.support.llm import LlmServer
from tests.support.pages import PageServer


@pytest.fixture
def scale(db):
    """Tests that commit empty every table, the default rating scale among them."""
    import_module("factcheck.migrations.0002_desk_rules").add_default_scale(apps, None)


@pytest.fixture
def llm(settings):
    """A loopback model server, configured as the desk's hosted model."""
    with LlmServer() as server:
        settings.LLM_MODE, settings.OPENAI_BASE_URL, settings.LLM_MODEL = "hosted", server.url, server.model
        yield server


@pytest.fixture
def pages(settings):
    """A loopback web server that the desk may fetch from."""
    settings.FETCH_ALLOW = "127.0.0.1"
    with PageServer() as server:
        yield server
