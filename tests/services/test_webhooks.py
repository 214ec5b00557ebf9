import json
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from factcheck.models import Claim, DeskSettings, Job, Rating, Role
from factcheck.models.integrations import Delivery, Event, Webhook
from factcheck.services import claims, reviews, runs, webhooks, webhooks_setup
from factcheck.services.access import Conflict, editing
from tests.support.desk import decide, person, submit, work


@pytest.fixture
def admin(scale):
    return person(Role.ADMIN)


@pytest.fixture
def webhook(admin, pages):
    return webhooks_setup.add(admin, "CMS", pages.add("/hook", status=204), Event.values)


def received(pages, secret):
    return [Verifier(secret).verify(request.body, dict(request.headers)) for request in pages.requests]


def finish_run(claim):
    with editing(claim.pk) as claim:
        run = claim.runs.get()
        run.ecfend_verdict, run.p_true = "false", 0.05
        runs.finish(claim, run)


def test_each_event_arrives_signed_with_the_state_that_it_had_then(webhook, pages):
    claim = submit("Мост открыт в мае.", external_id="7")
    finish_run(claim)
    decide(claim, "false")
    decide(claim, "true", correction_note="Wrong bridge.")

    work("chores")

    analysed, decided, corrected = events = received(pages, webhook.secret)
    assert [event["type"] for event in events] == [Event.ANALYSED, Event.DECIDED, Event.CORRECTED]
    assert (analysed["data"]["status"], analysed["data"]["suggestion"]["verdict"]) == ("done", "false")
    assert (analysed["data"]["text"], analysed["data"]["external_ids"]) == ("Мост открыт в мае.", ["7"])
    assert (analysed["data"]["review"], decided["data"]["review"]["rating"]) == (None, "false")
    assert corrected["data"]["claim_review"]["correction"][0]["text"] == "Wrong bridge."
    assert set(Delivery.objects.values_list("state", flat=True)) == {"delivered"}
    with pytest.raises(WebhookVerificationError):
        received(pages, "whsec_" + "A" * 44)


def test_a_decision_is_announced_when_it_is_signed_off_and_only_to_those_who_asked(webhook, admin, pages):
    webhooks_setup.add(admin, "Other", pages.url("/other"), [Event.ANALYSED])
    DeskSettings(pk=1, require_sign_off=True).save()
    review = decide(submit())
    assert not Delivery.objects.exists()

    answer = reviews.sign_off(admin, review, approved=True)

    delivery = Delivery.objects.get()
    assert (delivery.webhook, delivery.event) == (webhook, "claim.decided")
    published = json.loads(delivery.body)["data"]["claim_review"]["datePublished"]
    assert published == timezone.localtime(answer.created_at).isoformat(timespec="seconds")


def test_an_imported_verdict_is_never_announced(webhook):
    claim = submit()
    imported = claim.reviews.create(version=1, rating=Rating.objects.get(slug="true"), is_imported=True)
    Claim.objects.update(decision=imported, latest_review=imported)

    finish_run(claim)

    data = json.loads(Delivery.objects.get().body)["data"]
    assert (data["review"], data["claim_review"]) == (None, None)


def test_an_event_that_is_rolled_back_or_erased_is_not_sent(webhook, admin, pages):
    with transaction.atomic():
        decide(submit("Rolled back."))
        transaction.set_rollback(True)
    decide(claim := submit("Erased."))
    claims.erase(admin, claim, "Asked to.")

    work("chores")

    assert [json.loads(request.body)["type"] for request in pages.requests] == [Event.ERASED]


def test_a_failing_receiver_is_retried_under_one_id_and_can_be_sent_the_message_again(webhook, admin, pages):
    pages.add("/hook", b"Down\x00\xff", status=500)
    decide(submit())
    work("chores")
    assert len(pages.requests) == 1
    assert timedelta(0) < Delivery.objects.get().next_attempt_at - timezone.now() < timedelta(seconds=6)

    work("chores", skip_waits=True)
    delivery = Delivery.objects.get()
    assert (delivery.state, delivery.attempts.count()) == ("failed", len(webhooks.GAPS_SECONDS) + 1)
    assert delivery.attempts.last().detail == "Down\ufffd"

    pages.add("/hook")
    webhooks_setup.replay(admin, delivery)
    work("chores")

    assert Delivery.objects.get().state == "delivered"
    assert len({(request.headers["webhook-id"], request.body) for request in pages.requests}) == 1


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("600", 600), ("9" * 400, 86_400), ("Fri, 01 Jan 2100 00:00:00 GMT", 86_400), ("soon", 5), ("-1", 5)],
    ids=lambda value: str(value)[:9],
)
def test_retry_after_is_honoured_within_reason(webhook, pages, header, seconds):
    pages.add("/hook", status=429, headers={"Retry-After": header})
    decide(submit())

    work("chores")

    due_in = Job.objects.get(kind=Job.Kind.DELIVER_WEBHOOK).due_at - timezone.now()
    assert due_in.total_seconds() == pytest.approx(seconds, abs=4)


def test_gone_switches_the_webhook_off(webhook, admin, pages):
    pages.add("/hook", status=410)
    decide(submit("First."))
    decide(submit("Second."))

    work("chores")
    decide(submit("Third."))

    assert (len(pages.requests), Webhook.objects.get().is_active) == (1, False)
    assert list(Delivery.objects.values_list("state", flat=True)) == ["failed", "failed"]
    with pytest.raises(Conflict):
        webhooks_setup.replay(admin, Delivery.objects.first())


def test_a_redirect_is_not_followed(webhook, admin, pages):
    pages.redirect("/hook", pages.add("/elsewhere"), status=307)
    webhooks_setup.send_test(admin, webhook)

    work("chores", skip_waits=True)

    assert ([request.path for request in pages.requests], Delivery.objects.get().state) == (["/hook"], "failed")


def test_a_private_address_is_refused_unless_allowed(webhook, admin, pages, settings):
    settings.FETCH_ALLOW = ""
    delivery = webhooks_setup.send_test(admin, webhook)

    work("chores")

    assert pages.requests == []
    assert "loopback" in delivery.attempts.get().detail


def test_both_secrets_verify_for_a_day_after_a_rotation(webhook, admin, pages):
    new_secret = webhooks_setup.rotate_secret(admin, webhook).secret
    webhooks_setup.send_test(admin, webhook)
    work("chores")
    assert received(pages, webhook.secret) == received(pages, new_secret) != []

    Webhook.objects.update(previous_secret_until=timezone.now())
    webhooks_setup.send_test(admin, webhook)
    work("chores")

    assert len(received(pages, new_secret)) == 2
    with pytest.raises(WebhookVerificationError):
        received(pages, webhook.secret)


def test_a_job_that_keeps_crashing_shows_as_failed(webhook, admin):
    webhooks_setup.send_test(admin, webhook)
    Job.objects.update(crashes=9, error="It ran out of time.")

    work("chores")

    assert Delivery.objects.values_list("state", "attempts__detail").get() == (
        "failed",
        "Sending failed 9 times. It ran out of time.",
    )


def test_old_deliveries_and_those_of_a_removed_webhook_go(webhook, admin, pages):
    webhooks_setup.send_test(admin, webhook)
    work("chores")
    Delivery.objects.update(created_at=timezone.now() - webhooks.LOG_KEPT_FOR)
    newer = webhooks_setup.send_test(admin, webhook)
    work("chores")
    assert Delivery.objects.get() == newer

    webhooks_setup.send_test(admin, webhook)
    webhooks_setup.remove(admin, webhook)
    work("chores")

    assert (len(pages.requests), Delivery.objects.count()) == (2, 0)


def test_only_an_admin_adds_a_webhook_and_only_for_a_web_address(admin):
    with pytest.raises(PermissionDenied):
        webhooks_setup.add(person(Role.EDITOR), "CMS", "https://cms.example/", Event.values)
    with pytest.raises(ValidationError, match="http"):
        webhooks_setup.add(admin, "CMS", "ftp://cms.example/", Event.values)
