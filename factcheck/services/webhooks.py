"""Tells other programs of events, to the Standard Webhooks specification. A job retries for about three days."""

import json
import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any
from uuid import UUID

import standardwebhooks
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from factcheck.models import Claim, Job
from factcheck.models.integrations import Delivery, DeliveryAttempt, Event, Webhook
from factcheck.outbound import client
from factcheck.outbound.failures import FetchError
from factcheck.outbound.guard import parse_allow
from factcheck.services import audit, jobs, publishing
from factcheck.text import storable

TEST_EVENT = "webhook.test"
# The lock keeps a webhook from being deleted under the event's transaction, which would then fail to commit.
LISTENING = "SELECT id FROM factcheck_webhook WHERE is_active AND %s = ANY(events) ORDER BY id FOR KEY SHARE"
HOUR = 3600
GAPS_SECONDS = (5, 30, 300, 1800, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR)
JITTER = 0.1
ANSWER_CHARACTERS = 500
LOG_KEPT_FOR = timedelta(days=30)


def announce(event: str, claim: Claim) -> None:
    """Called in the event's transaction, with the claim locked and not yet saved."""
    if webhooks := list(Webhook.objects.raw(LISTENING, [event])):
        body = message(event, _describe(claim))
        for webhook in webhooks:
            send_later(webhook.deliveries.create(event=event, claim=claim, body=body))


def announce_erasure(claim_id: UUID) -> None:
    for webhook in Webhook.objects.raw(LISTENING, [Event.ERASED]):
        send_later(webhook.deliveries.create(event=Event.ERASED, body=message(Event.ERASED, {"id": str(claim_id)})))


def send_later(delivery: Delivery, urgency: int = Job.Urgency.PROGRAM) -> None:
    jobs.enqueue(Job.Kind.DELIVER_WEBHOOK, delivery.pk, claim_id=delivery.claim_id, urgency=urgency)


def message(event: str, data: dict[str, Any]) -> str:
    return json.dumps({"type": event, "timestamp": timezone.now().isoformat(), "data": data}, ensure_ascii=False)


def deliver(job: Job) -> None:
    delivery = Delivery.objects.select_related("webhook").filter(pk=job.subject).first()
    if delivery is None:
        return
    is_test = delivery.event == TEST_EVENT
    if not (delivery.webhook.is_active or is_test):
        _end(job, Delivery.State.FAILED, DeliveryAttempt(detail="Not sent, since the webhook is switched off."))
        return
    attempt, asked_seconds = _send(delivery)
    if attempt.status and 200 <= attempt.status < 300:
        _end(job, Delivery.State.DELIVERED, attempt)
    elif is_test or attempt.status == HTTPStatus.GONE or job.retries >= len(GAPS_SECONDS):
        _end(job, Delivery.State.FAILED, attempt)
    else:
        _try_later(job, attempt, asked_seconds)
    _forget_old(delivery.webhook)


def give_up(job: Job) -> None:
    _end(job, Delivery.State.FAILED, DeliveryAttempt(detail=f"Sending failed {job.crashes} times. {job.error}"))


def _describe(claim: Claim) -> dict[str, Any]:
    """Enough to act on, under the API's names. The evidence and the analyses are at `api_url`."""
    # Read afresh: the caller may have changed other copies of these rows than the ones that the claim has cached.
    run = claim.runs.last()
    review = claim.reviews.filter(pk=claim.decision_id, is_imported=False).first() if claim.decision_id else None
    external_ids = claim.submissions.exclude(external_id="").values_list("external_id", flat=True)
    data = {
        "id": str(claim.pk),
        "api_url": f"{settings.BASE_URL}/api/v1/claims/{claim.pk}/",
        "text": claim.text,
        "external_id": claim.external_id or None,
        "external_ids": list(external_ids.distinct().order_by("external_id")),
        "is_sample": claim.is_sample,
        "status": claim.status,
        "run": run.number if run else None,
        "suggestion": {"verdict": run.suggestion, "reason": run.suggestion_reason} if run and run.suggestion else None,
        "review": None,
        "claim_review": publishing.claim_review(review) if review and not claim.is_sample else None,
    }
    if review:
        data["review"] = {
            "version": review.version,
            "rating": review.rating.slug,
            "rating_label": review.rating.label,
            "explanation": review.explanation or None,
            "correction_note": review.correction_note or None,
        }
    return data


def _send(delivery: Delivery) -> tuple[DeliveryAttempt, float]:
    """The attempt, and for how many seconds the receiver asked to be left alone."""
    allowed = parse_allow(settings.FETCH_ALLOW)
    try:
        reply = client.post(delivery.webhook.url, delivery.body.encode(), _signed_headers(delivery), allowed=allowed)
    except FetchError as error:
        return DeliveryAttempt(detail=error.message), 0
    detail = storable(reply.body.decode(errors="replace")[:ANSWER_CHARACTERS])
    return DeliveryAttempt(status=reply.status, detail=detail), _seconds(reply.headers.get("Retry-After", ""))


def _signed_headers(delivery: Delivery) -> dict[str, str]:
    webhook, message_id, now = delivery.webhook, f"msg_{delivery.pk.hex}", timezone.now()
    secrets = [webhook.secret]
    if webhook.previous_secret_until and now < webhook.previous_secret_until:
        secrets.append(webhook.previous_secret)
    signatures = (standardwebhooks.Webhook(secret).sign(message_id, now, delivery.body) for secret in secrets)
    return {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signatures),
    }


def _seconds(retry_after: str) -> float:
    """The header holds seconds or a date. Anything else asks for nothing."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - timezone.now().timestamp()
    except (ValueError, OverflowError):
        return 0


def _try_later(job: Job, attempt: DeliveryAttempt, asked_seconds: float) -> None:
    gap = GAPS_SECONDS[job.retries] * random.uniform(1, 1 + JITTER)
    seconds = max(gap, min(asked_seconds, GAPS_SECONDS[-1]))
    with _recording(job, attempt) as delivery:
        delivery.next_attempt_at = timezone.now() + timedelta(seconds=seconds)
    raise jobs.Postponed(seconds, "The webhook's receiver did not accept the message.", is_retry=True)


def _end(job: Job, state: Delivery.State, attempt: DeliveryAttempt) -> None:
    with _recording(job, attempt) as delivery:
        delivery.state, delivery.next_attempt_at = state, None
        is_on = Webhook.objects.filter(pk=delivery.webhook_id, is_active=True)
        if attempt.status == HTTPStatus.GONE and is_on.update(is_active=False):
            summary = f"switched the webhook “{delivery.webhook.name}” off, since it answered 410 Gone"
            audit.record(None, "webhook_changed", summary)
        jobs.finish(job)


@contextmanager
def _recording(job: Job, attempt: DeliveryAttempt) -> Iterator[Delivery]:
    with transaction.atomic():
        # The claim is locked first, as everywhere, but not saved: a delivery is no change to it.
        if job.claim_id:
            Claim.objects.select_for_update(no_key=True).filter(pk=job.claim_id).exists()
        jobs.confirm(job)
        delivery = Delivery.objects.select_for_update(no_key=True).filter(pk=job.subject).first()
        if delivery is None:
            raise jobs.LeaseLost
        attempt.delivery = delivery
        attempt.save()
        yield delivery
        delivery.save(update_fields=["state", "next_attempt_at"])


def _forget_old(webhook: Webhook) -> None:
    old = webhook.deliveries.filter(created_at__lt=timezone.now() - LOG_KEPT_FOR)
    old.exclude(state=Delivery.State.PENDING).delete()
