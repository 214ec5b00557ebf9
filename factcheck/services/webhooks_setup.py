"""Admins' work on webhooks: adding, changing, testing and replaying."""

import base64
import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from factcheck import limits
from factcheck.models import Job, Role, User
from factcheck.models.integrations import Delivery, Event, Webhook
from factcheck.outbound.urls import normalise_url
from factcheck.services import audit, jobs
from factcheck.services.access import Conflict, lock_claim, require
from factcheck.services.validation import clean_text
from factcheck.services.webhooks import TEST_EVENT, message, send_later

SECRET_OVERLAP = timedelta(hours=24)


@transaction.atomic
def add(actor: User, name: str, url: str, events: Collection[str]) -> Webhook:
    require(actor, Role.ADMIN)
    webhook = Webhook.objects.create(secret=_new_secret(), **_clean(name, url, events))
    # The audit log names a webhook and never quotes its address, which often is its key.
    audit.record(actor, "webhook_added", f"added the webhook “{webhook.name}”")
    return webhook


@transaction.atomic
def change(actor: User, webhook: Webhook, name: str, url: str, events: Collection[str], is_active: bool) -> None:
    require(actor, Role.ADMIN)
    Webhook.objects.filter(pk=webhook.pk).update(is_active=is_active, **_clean(name, url, events))
    audit.record(actor, "webhook_changed", f"changed the webhook “{webhook.name}”, now {'on' if is_active else 'off'}")


@transaction.atomic
def rotate_secret(actor: User, webhook: Webhook) -> Webhook:
    """Messages carry both signatures for a while, so that the receiver can switch without losing any."""
    require(actor, Role.ADMIN)
    webhook = Webhook.objects.select_for_update(no_key=True).get(pk=webhook.pk)
    webhook.previous_secret, webhook.secret = webhook.secret, _new_secret()
    webhook.previous_secret_until = timezone.now() + SECRET_OVERLAP
    webhook.save()
    audit.record(actor, "webhook_rotated", f"replaced the secret of the webhook “{webhook.name}”")
    return webhook


@transaction.atomic
def remove(actor: User, webhook: Webhook) -> None:
    require(actor, Role.ADMIN)
    for locked in Webhook.objects.select_for_update().filter(pk=webhook.pk):
        audit.record(actor, "webhook_removed", f"removed the webhook “{locked.name}”")
        locked.delete()


@transaction.atomic
def send_test(actor: User, webhook: Webhook) -> Delivery:
    require(actor, Role.ADMIN)
    delivery = webhook.deliveries.create(event=TEST_EVENT, body=message(TEST_EVENT, {}))
    send_later(delivery, Job.Urgency.PERSON)
    audit.record(actor, "webhook_tested", f"tested the webhook “{webhook.name}”")
    return delivery


@transaction.atomic
def replay(actor: User, delivery: Delivery) -> None:
    """Sends the same message again, under the same id, with a fresh round of retries."""
    require(actor, Role.ADMIN)
    if not delivery.webhook.is_active and delivery.event != TEST_EVENT:
        raise Conflict("This webhook is switched off. Switch it on first.")
    if delivery.claim_id:
        lock_claim(delivery.claim_id)
    jobs.cancel(Job.objects.filter(kind=Job.Kind.DELIVER_WEBHOOK, subject=str(delivery.pk)))
    Delivery.objects.filter(pk=delivery.pk).update(state=Delivery.State.PENDING, next_attempt_at=None)
    send_later(delivery, Job.Urgency.PERSON)
    audit.record(actor, "webhook_replayed", f"sent {delivery.event} to “{delivery.webhook.name}” again")


def _clean(name: str, url: str, events: Collection[str]) -> dict[str, Any]:
    url = clean_text("url", url, limits.URL_CHARACTERS, required=True)
    try:
        normalise_url(url)
    except ValueError as error:
        raise ValidationError({"url": str(error)}) from error
    if not events or not set(events) <= set(Event.values):
        raise ValidationError({"events": f"Choose one or more of {', '.join(Event.values)}."})
    return {
        "name": clean_text("name", name, limits.NAME_CHARACTERS, required=True),
        "url": url,
        "events": [event for event in Event.values if event in events],
    }


def _new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
