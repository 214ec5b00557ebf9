import re
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict
from django.test import Client

from factcheck.models import Role, User
from factcheck.services import accounts
from tests.support.desk import person

pytestmark = pytest.mark.django_db

PASSWORD = "plum-harbour-lantern"
NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def is_signed_in(client):
    return client.get("/").status_code == 200


def can_sign_in(username, password=PASSWORD):
    return Client().post("/sign-in/", {"username": username, "password": password}).status_code == 302


def choose_password(link):
    client = Client()
    client.post(client.get(link).url, NEW_PASSWORD)
    return client


def test_the_first_admin_has_no_password_and_a_link_that_works_once(client):
    link = accounts.first_admin_link()
    assert not User.objects.get(role=Role.ADMIN, is_superuser=True).has_usable_password()
    client.get(link)
    latecomer = Client()
    assert "was used or has expired" in latecomer.get(link, follow=True).text
    assert (is_signed_in(client), is_signed_in(latecomer)) == (True, False)
    client.post("/password/", NEW_PASSWORD)
    assert can_sign_in("admin")


def test_changing_a_password_needs_the_old_one(client):
    client.force_login(person(username="ada", password="the-old-one"))
    client.post("/password/", NEW_PASSWORD)
    assert not can_sign_in("ada")
    client.post("/password/", {**NEW_PASSWORD, "old_password": "the-old-one"})
    assert can_sign_in("ada")


def test_an_invited_person_chooses_a_password_and_gets_the_role(client):
    client.force_login(person(Role.ADMIN))
    link = client.post("/people/", {"username": "night-editor", "role": "editor"}).context["link"]
    assert is_signed_in(choose_password(link))
    assert User.objects.get(username="night-editor").role == Role.EDITOR
    assert "is taken" in client.post("/people/", {"username": "Night-Editor", "role": "admin"}).text


def test_a_forgotten_password_is_reset_by_email_where_there_is_email(client, settings, mailoutbox):
    person(username="ada", email="ada@desk.example", password="forgotten")
    assert 'name="email"' not in client.get("/password/forgot/").text
    settings.EMAIL_ENABLED = True
    client.post("/password/forgot/", {"email": "ada@desk.example"})
    choose_password(re.search(r"http\S+", mailoutbox[0].body)[0])
    assert can_sign_in("ada")


def test_guessing_passwords_is_throttled():
    person(username="ada", password=PASSWORD)
    for _ in range(5):
        can_sign_in("ada", "guess")
    response = Client().post("/sign-in/", {"username": "ada", "password": PASSWORD})
    assert (response.status_code, "Too many tries" in response.text) == (429, True)


def test_a_deactivated_person_is_out_at_once(client):
    leaver, theirs = person(), Client()
    theirs.force_login(leaver)
    client.force_login(person(Role.ADMIN))
    client.post(f"/people/{leaver.pk}/access/", {"access": "deactivated"})
    assert not is_signed_in(theirs)


def test_the_last_admin_cannot_step_down(client):
    admin = person(Role.ADMIN)
    client.force_login(admin)
    response = client.post(f"/people/{admin.pk}/access/", {"access": "moderator"}, follow=True)
    assert "at least one active admin" in response.text
    assert User.objects.get().is_admin


def test_signing_in_after_a_refused_form_leads_back_to_its_page(client):
    response = client.post("/queue/next/", headers={"Referer": "http://testserver/?tag=roads"})
    assert QueryDict(urlsplit(response.url).query)["next"] == "http://testserver/?tag=roads"
