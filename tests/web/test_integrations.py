"""The pages for tokens and webhooks."""

import re

import pytest

from factcheck.models import Role
from factcheck.models.integrations import ApiToken, Delivery, Webhook
from factcheck.services import tokens
from tests.support.desk import person, work

pytestmark = pytest.mark.django_db


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client):
    client.force_login(person())

    made = client.post("/tokens/", {"name": "<b>CMS</b>", "scopes": ["read"], "days": "30"})

    secret = re.search(r"fcd_\w+", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    listed = client.get("/tokens/").text
    assert secret not in listed
    assert "&lt;b&gt;CMS" in listed
    token = tokens.authenticate(secret)
    assert (token.scopes, bool(token.expires_at)) == (["read"], True)
    client.post(f"/tokens/{token.pk}/revoke/")
    with pytest.raises(tokens.InvalidToken):
        tokens.authenticate(secret)


def test_only_an_admin_sees_and_revokes_the_tokens_of_others(client):
    tokens.create(person(), "Newsroom CMS", ["read"])
    revoke = f"/tokens/{ApiToken.objects.get().pk}/revoke/"

    for role, may in ((Role.EDITOR, False), (Role.ADMIN, True)):
        client.force_login(person(role))
        assert ("Newsroom CMS" in client.get("/tokens/").text) == may
        client.post(revoke)
        assert bool(ApiToken.objects.get().revoked_at) == may


def test_a_bad_address_is_named_and_the_form_keeps_its_text(client):
    client.force_login(person(Role.ADMIN))

    page = client.post("/webhooks/", {"name": "Newsroom", "url": "cms.example", "events": ["claim.decided"]}).text

    assert "must start with http" in page
    assert 'value="Newsroom"' in page
    assert not Webhook.objects.exists()


def test_an_admin_adds_tests_replays_changes_and_removes_a_webhook(client, pages):
    client.force_login(person(Role.ADMIN))
    fields = {"name": "CMS", "url": pages.add("/hook", "<i>Down</i>", status=503), "events": ["claim.decided"]}
    added = client.post("/webhooks/", fields)
    webhook = Webhook.objects.get()
    path = f"/webhooks/{webhook.pk}/"
    assert webhook.secret in added.text

    assert "hx-trigger" in client.post(f"{path}test/", follow=True).text
    work("chores")
    log = client.get(f"{path}?failed").text
    assert "answered 503" in log
    assert "&lt;i&gt;Down" in log
    assert webhook.secret not in log
    assert "1 failed" in client.get("/webhooks/").text

    pages.add("/hook")
    delivery = f"/webhooks/deliveries/{Delivery.objects.get().pk}/"
    client.post(f"{delivery}replay/")
    work("chores")
    row = client.get(delivery).text
    assert "Delivered" in row
    assert "hx-trigger" not in row

    assert "This webhook is off" in client.post(path, fields, follow=True).text
    assert client.post(f"{path}secret/").context["webhook"].secret != webhook.secret
    client.post(f"{path}remove/")
    assert not Webhook.objects.exists()
