"""The queue's search, filters and order. All of them live in the URL."""

from datetime import date, datetime, time
from typing import Any

import django_filters
from django import forms
from django.db.models import QuerySet
from django.utils import timezone

from factcheck.browser.fields import active_people, date_input
from factcheck.models import Claim
from factcheck.models.search import all_words
from factcheck.models.verdicts import VERDICT_CHOICES

ORDERS = {
    "newest": ("Newest", ["-created_at"]),
    "oldest": ("Oldest", ["created_at"]),
    "priority": ("Priority", ["-priority", "created_at"]),
    "repeats": ("Times submitted", ["-times_submitted", "created_at"]),
    "doubt": ("Needs a person most", ["-doubt", "created_at"]),
}

Claims = QuerySet[Claim]


class QueueFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(
        label="Search",
        method="search",
        widget=forms.SearchInput(
            {"placeholder": "Search claims", "aria-label": "Search", "dir": "auto", "data-key": "/"}
        ),
    )
    suggestion = django_filters.ChoiceFilter(choices=VERDICT_CHOICES, empty_label="Any")
    status = django_filters.ChoiceFilter(label="Analysis", choices=Claim.Status.choices, empty_label="Any")
    owner = django_filters.ChoiceFilter(label="Owner", method="owned_by", empty_label="Anyone")
    tag = django_filters.CharFilter(label="Tag", method="tagged")
    since = django_filters.DateFilter(label="From", method="submitted_since", widget=date_input())
    until = django_filters.DateFilter(label="To", method="submitted_until", widget=date_input())
    sort = django_filters.ChoiceFilter(
        label="Sort by",
        method="in_order",
        choices=[(key, label) for key, (label, _) in ORDERS.items()],
        empty_label=None,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        people = [(str(user.pk), str(user)) for user in active_people()]
        self.filters["owner"].extra["choices"] = [("me", "Me"), ("nobody", "Nobody"), *people]

    def search(self, claims: Claims, _: str, text: str) -> Claims:
        return claims.filter(search_vector=all_words(text))

    def owned_by(self, claims: Claims, _: str, owner: str) -> Claims:
        return claims.filter(owner={"me": self.request.user, "nobody": None}.get(owner, owner))

    def tagged(self, claims: Claims, _: str, tag: str) -> Claims:
        return claims.filter(tags__contains=[tag.lower()])

    def submitted_since(self, claims: Claims, _: str, day: date) -> Claims:
        return claims.filter(created_at__gte=timezone.make_aware(datetime.combine(day, time.min)))

    def submitted_until(self, claims: Claims, _: str, day: date) -> Claims:
        return claims.filter(created_at__lte=timezone.make_aware(datetime.combine(day, time.max)))

    def in_order(self, claims: Claims, _: str, key: str) -> Claims:
        return claims.order_by(*ORDERS[key][1])
