from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from factcheck.models import Claim, Priority
from tests.support.desk import decide, person, submit

pytestmark = pytest.mark.usefixtures("moderator")


def listed(client, **query):
    return [claim.text for claim in client.get("/", query).context["claims"]]


def add(text, **fields):
    claim = submit(text, [])
    Claim.objects.filter(pk=claim.pk).update(**fields)
    return claim


def test_an_empty_desk_offers_the_samples(client):
    assert "Load sample claims" in client.get("/").text
    assert len(client.post("/queue/samples/", follow=True).context["claims"]) == 12


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("opening BRIDGES", 0),
        ("elmf", 0),
        ("大桥", 1),
        ("桥", 1),
        ("大桥 通车", 1),
        ("الجسر", 2),
        ("पुल", 3),
        ("bridge' & !(", 0),
        ("ferry", None),
        ("'", None),
    ],
)
def test_search_works_in_any_script_and_takes_no_syntax(client, query, found):
    texts = ["The Elmford bridge opened.", "埃尔姆福德大桥于五月通车。", "افتتح الجسر في مايو", "पुल मई में खुला"]
    for text in texts:
        add(text)
    assert listed(client, q=query) == ([] if found is None else [texts[found]])


def test_filters_and_order_come_from_the_url(client, moderator):
    add("Old", created_at=datetime(2026, 1, 5, 23, tzinfo=UTC), times_submitted=9, tags=["health"])
    add("Mine", owner=moderator, priority=Priority.URGENT)
    add("Disputed", suggestion="disputed", doubt=1)
    decide(add("Decided"))
    assert listed(client) == ["Disputed", "Mine", "Old"]
    assert listed(client, stage="decided") == ["Decided"]
    assert listed(client, owner="me") == listed(client, owner=moderator.pk) == ["Mine"]
    assert listed(client, owner="nobody", suggestion="disputed") == ["Disputed"]
    assert listed(client, tag="Health") == listed(client, since="2026-01-05", until="2026-01-05") == ["Old"]
    firsts = [listed(client, sort=order)[0] for order in ("oldest", "priority", "repeats", "doubt")]
    assert firsts == ["Old", "Mine", "Old", "Disputed"]


def test_a_bad_filter_is_named(client):
    add("Any")
    assert "Enter a valid date" in client.get("/", {"since": "soon", "page": "x", "stage": "?"}).text


def test_take_next_gives_each_person_another_claim_most_pressing_first(client):
    normal, urgent = add("Normal"), add("Urgent", priority=Priority.URGENT)
    assert client.post("/queue/next/").url == urgent.get_absolute_url()
    client.force_login(person())
    assert client.post("/queue/next/").url == normal.get_absolute_url()
    assert "No open claim" in client.post("/queue/next/", follow=True).text


def test_bulk_actions_change_the_selected_claims_alone(client, moderator):
    chosen = [add("One", tags=["old"]).pk, add("Two").pk]
    add("Three")
    for action in (f"assign:{moderator.pk}", "priority:2", "tag", "archive"):
        response = client.post("/queue/bulk/?sort=oldest", {"claim": chosen, "action": action, "tag": "Flood"})
    assert response.url == "/?sort=oldest"
    changed = Claim.objects.filter(owner=moderator, priority=2, stage="archived").order_by("text")
    assert [claim.tags for claim in changed] == [["flood", "old"], ["flood"]]


def test_the_number_of_queries_does_not_grow_with_the_page(client, moderator):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/", {"stage": "all"})
        return len(captured)

    decide(add("First", owner=moderator))
    few = queries()
    for number in range(5):
        decide(add(f"Claim {number}", owner=person()))
    assert queries() <= few
