import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from factcheck.models import AuditEntry, SourceNote
from factcheck.services import source_notes
from tests.support.desk import person

pytestmark = pytest.mark.django_db

LIST = b"""Domain;Category;score
WWW.Hoaxes.test/;fake;0.1
https://jokes.test;Satire;0.3
someone.blogspot.com;unreliable;0.1
paper.test/humour;satire;0.3
blogs.example.org;unreliable;0.1
middling.test;mixed;0.5
jokes.test;reliable;1
not a domain;fake;0
"""


@pytest.fixture
def admin(client):
    client.force_login(admin := person("admin"))
    return admin


def notes():
    return {note.source: (note.standing, note.note) for note in SourceNote.objects.all()}


def upload(client, content, **fields):
    data = {"file": SimpleUploadedFile("list.csv", content), **fields}
    return client.post(reverse("admin:factcheck_sourcenote_import"), data)


def test_a_list_is_imported_without_widening_or_guessing_a_rating(client, admin):
    page = upload(client, LIST, credit="Example List")
    assert notes() == {
        "hoaxes.test": ("unreliable", "Listed as “fake” by Example List."),
        "jokes.test": ("satire", "Listed as “satire” by Example List."),
        "someone.blogspot.com": ("unreliable", "Listed as “unreliable” by Example List."),
    }
    assert "added: 3; left out: 5" in page.text
    assert "Line 5: “paper.test/humour” is only a part of paper.test" in page.text


def test_the_desks_own_note_is_replaced_only_on_request(client, admin):
    SourceNote.objects.create(source="hoaxes.test", standing="trusted", note="Reformed.")
    upload(client, LIST)
    assert notes()["hoaxes.test"] == ("trusted", "Reformed.")
    assert "replaced: 1; already here: 2" in upload(client, LIST, replace="on").text
    assert notes()["hoaxes.test"][0] == "unreliable"


def test_a_list_without_standings_is_refused(client, admin):
    assert "No column is named “standing”" in upload(client, b"domain\na.test\n").text


def test_a_typed_note_is_filed_under_its_site_and_audited(client, admin):
    add = reverse("admin:factcheck_sourcenote_add")
    client.post(add, {"source": "https://www.Example.org/", "standing": "trusted"})
    assert "already exists" in client.post(add, {"source": "example.org", "standing": "satire"}).text
    assert notes() == {"example.org": ("trusted", "")}
    client.post(reverse("admin:factcheck_sourcenote_delete", args=[SourceNote.objects.get().pk]), {"post": "yes"})
    assert [entry.action for entry in AuditEntry.objects.all()] == ["source_noted", "source_notes_removed"]


def test_only_an_admin_imports_notes():
    with pytest.raises(PermissionDenied):
        source_notes.import_file(person("editor"), "list.csv", LIST)
