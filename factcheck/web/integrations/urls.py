from django.urls import path

from factcheck.web.integrations import public, tokens, webhooks

urlpatterns = [
    path("tokens/", tokens.list_and_create, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path("webhooks/", webhooks.list_and_add, name="webhooks"),
    path("webhooks/<int:webhook_id>/", webhooks.detail, name="webhook"),
    path("webhooks/<int:webhook_id>/test/", webhooks.send_test, name="test-webhook"),
    path("webhooks/<int:webhook_id>/secret/", webhooks.rotate_secret, name="rotate-webhook-secret"),
    path("webhooks/<int:webhook_id>/remove/", webhooks.remove, name="remove-webhook"),
    path("webhooks/deliveries/<uuid:delivery_id>/", webhooks.delivery_state, name="delivery"),
    path("webhooks/deliveries/<uuid:delivery_id>/replay/", webhooks.replay, name="replay-delivery"),
    path("decisions/feed.json", public.feed, name="public-feed"),
    path("decisions/<uuid:claim_id>/", public.decision, name="public-decision"),
]
