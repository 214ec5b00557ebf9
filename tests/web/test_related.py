from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from detectors.matching import ranking
from factcheck import limits
from factcheck.models import Role
from factcheck.models.matching import ClaimLink
from factcheck.services import claims, links
from tests.support.desk import decide, person, submit

pytestmark = pytest.mark.usefixtures("scale", "moderator")


@pytest.fixture
def signed():
    claim = submit("The mayor signed the ban.", ())
    decide(claim, "mostly_true")
    return claim


@pytest.fixture
def unsigned():
    return submit("The mayor did not sign the ban.", ())


def typing(client, text):
    return client.get(reverse("related-search"), {"text": text}).text


def press(client, button, claim, other_id):
    return client.post(reverse(f"{button}-claim", args=[claim.pk, other_id]), headers={"HX-Request": "true"}).text


def history(claim):
    return list(claim.audit_entries.filter(action__contains="linked").values_list("action", "actor"))


def test_typing_shows_a_related_decision_and_what_differs(client, signed):
    page = typing(client, "The mayor did not sign the ban.")

    assert all(part in page for part in (signed.text, "Mostly true", "Negation differs", "<bdi>not</bdi>"))
    assert "already on the desk" not in page


def test_typing_an_exact_repeat_says_that_it_will_merge(client, signed):
    page = typing(client, "the MAYOR signed the ban")

    assert "already on the desk" in page
    assert page.count(signed.get_absolute_url()) == 1


@pytest.mark.parametrize("text", ["", "Penguins can fly.", "\x00"])
def test_typing_shows_nothing_when_nothing_is_related(client, signed, text):
    assert typing(client, text).strip() == ""


def test_a_claim_stays_text(client):
    submit("The mayor signed <script>the ban</script>.", ())

    assert "signed &lt;script&gt;" in typing(client, "The mayor signed the ban.")


def test_a_claim_is_not_related_to_itself(client, signed):
    assert "No other claim" in client.get(reverse("related", args=[signed.pk])).text


def test_a_link_shows_on_both_claims_once_and_carries_no_verdict(client, moderator, signed, unsigned):
    cards = [press(client, "link", unsigned, signed.pk), press(client, "link", signed, unsigned.pk)]

    for card in cards:
        assert (card.count(">Unlink<"), card.count(">Link<"), card.count("Negation differs")) == (1, 0, 1)
    assert history(signed) == history(unsigned) == [("linked", moderator.pk)]
    unsigned.refresh_from_db()
    assert (unsigned.decision, unsigned.stage) == (None, "open")


def test_either_end_can_unlink(client, moderator, signed, unsigned):
    press(client, "link", unsigned, signed.pk)
    press(client, "unlink", signed, unsigned.pk)

    assert ">Link<" in press(client, "unlink", unsigned, signed.pk)
    assert history(signed) == history(unsigned) == [("linked", moderator.pk), ("unlinked", moderator.pk)]


def test_a_link_to_itself_or_to_an_erased_claim_is_refused(client, signed):
    assert "cannot be linked to itself" in press(client, "link", signed, signed.pk)
    assert "has been erased" in press(client, "link", signed, uuid4())
    assert not ClaimLink.objects.exists()


def test_a_deactivated_person_cannot_link(signed, unsigned):
    with pytest.raises(PermissionDenied):
        links.link(person(is_active=False), signed, unsigned)


def test_erasing_a_claim_leaves_no_link_and_none_of_its_words(moderator, signed, unsigned):
    links.link(moderator, signed, unsigned)

    claims.erase(person(Role.ADMIN), signed, "Private")

    assert not links.linked_to(unsigned).exists()
    assert not unsigned.audit_entries.filter(summary__contains="mayor").exists()


def test_a_loose_match_is_folded_away_on_the_card_and_not_shown_while_typing(client, signed, unsigned, monkeypatch):
    monkeypatch.setattr(ranking, "CLOSE", 1)

    shown, folded = client.get(reverse("related", args=[unsigned.pk])).text.split("<details>")

    assert (signed.text in shown, signed.text in folded) == (False, True)
    assert typing(client, "The mayor signs a ban.").strip() == ""


def test_the_longest_claim_can_be_sent_as_a_form(client):
    text = "".join(chr(0x4E00 + number) for number in range(limits.CLAIM_CHARACTERS))
    claim = submit(text[:-1], ())

    assert claim.get_absolute_url() in client.post(reverse("related-search"), {"text": text}).text
