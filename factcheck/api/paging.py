"""Cursor paging, and the bookmark that lets a sync miss nothing."""

from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.core import signing
from django.db import connection
from django.db.models import Q, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.api.endpoint import Endpoint, shown
from factcheck.api.problems import Problem
from factcheck.api.shapes.fields import Moment, Text

DEFAULT_LIMIT = 50
MAX_LIMIT = 200
SALT = "factcheck.api.cursor.1"
# Rows are stamped by the clock of the machine that writes them, and the bookmark by the database's.
CLOCK_SLACK = timedelta(seconds=2)
# A transaction has its id by the time that it stamps a claim, since it locks or inserts the row first.
OLDEST_UNCOMMITTED = """
    SELECT least(statement_timestamp(), min(xact_start)) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_xid IS NOT NULL
"""


class PageQuerySerializer(serializers.Serializer):
    limit = serializers.IntegerField(default=DEFAULT_LIMIT, min_value=1, max_value=MAX_LIMIT)
    cursor = Text(required=False, help_text="Follow `next`, which holds it.")


class SyncQuerySerializer(PageQuerySerializer):
    updated_since = Moment(
        required=False,
        help_text="Only what changed at or after this time, oldest change first. Without it: newest first.",
    )


class PageFields(serializers.Serializer):
    next = serializers.URLField(allow_null=True, help_text="The next page. Null on the last.")


class SyncPageFields(PageFields):
    next_updated_since = Moment(help_text="After the last page, keep this as the next sync's `updated_since`.")


@cache
def page_of(shape: type[serializers.Serializer], fields: type[PageFields] = PageFields) -> type[serializers.Serializer]:
    """The schema of a page."""
    return type(f"{shape.__name__.removesuffix('Serializer')}Page", (fields,), {"results": shape(many=True)})


def respond(view: Endpoint, rows: QuerySet[Any], order: str, shape: type[serializers.Serializer]) -> Response:
    query = view.query(PageQuerySerializer)
    found, next_url = _slice(view.request, rows, query["limit"], order, _cursor(view.request, query, order))
    return Response({"next": next_url, "results": [shown(shape, row) for row in found]})


def sync_page(view: Endpoint, rows: QuerySet[Any], order: str) -> tuple[list[Any], dict[str, Any]]:
    """For claims: the rows, and the fields of `SyncPageFields`."""
    request, query = view.request, view.query(SyncQuerySerializer)
    if since := query.get("updated_since"):
        rows, order = rows.filter(updated_at__gte=since), "updated_at"
    # Taken before the first page is read and handed on, since a late commit may land behind any later cursor.
    cursor = _cursor(request, query, order) or {"bookmark": Moment().to_representation(_settled_until())}
    found, next_url = _slice(request, rows, query["limit"], order, cursor)
    return found, {"next": next_url, "next_updated_since": cursor["bookmark"]}


def _settled_until() -> datetime:
    """Every change stamped before this time is committed, or never will be."""
    with connection.cursor() as cursor:
        cursor.execute(OLDEST_UNCOMMITTED)
        oldest: datetime = cursor.fetchone()[0]
    return oldest - CLOCK_SLACK


def _signer(request: Request, order: str) -> signing.Signer:
    return signing.Signer(salt=f"{SALT}:{request.path}:{order}")


def _cursor(request: Request, query: dict[str, Any], order: str) -> dict[str, Any]:
    try:
        return _signer(request, order).unsign_object(query["cursor"]) if "cursor" in query else {}
    except signing.BadSignature:
        raise Problem(400, "This is not a cursor of this list. Follow `next` as it is.", field="cursor") from None


def _slice(
    request: Request, rows: QuerySet[Any], limit: int, order: str, cursor: dict[str, Any]
) -> tuple[list[Any], str | None]:
    """Continues after the last row's own values. DRF's cursor counts through ties, and skips rows when one moves."""
    column = order.removeprefix("-")
    beyond, by_id = ("gt", "pk") if column == order else ("lt", "-pk")
    if "after" in cursor:
        value, pk = cursor["after"]
        past_it = Q(**{f"{column}__{beyond}": value}) | Q(**{f"pk__{beyond}": pk})
        rows = rows.filter(past_it, **{f"{column}__{beyond}e": value})
    found = list(rows.order_by(order, by_id)[: limit + 1])
    if len(found) <= limit:
        return found, None
    last = found[limit - 1]
    parameters = request.query_params.copy()
    parameters["cursor"] = _signer(request, order).sign_object(
        cursor | {"after": [str(getattr(last, column)), str(last.pk)]}
    )
    return found[:limit], request.build_absolute_uri(f"?{parameters.urlencode()}")
