"""Log lines that carry the claim's id and never a key."""

import json
import logging
import re
from collections.abc import Iterable
from contextvars import ContextVar
from datetime import UTC, datetime

claim_id: ContextVar[str | None] = ContextVar("claim_id", default=None)

HIDDEN = "[hidden]"
# Credentials that are not among the settings: passwords in addresses, bearer tokens, webhook secrets, sign-in links.
CREDENTIALS = re.compile(r"(?P<before>://[^/\s:@]*:)[^/\s@]+(?=@)|(?P<scheme>\bBearer |\bwhsec_)[\w.~+/=-]{8,}")
# A shorter value is a placeholder such as "none", and hiding it would mangle ordinary words.
SHORTEST_SECRET = 8


def redact(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, HIDDEN)
    return CREDENTIALS.sub(lambda match: (match["before"] or match["scheme"]) + HIDDEN, text)


class Formatter(logging.Formatter):
    """Writes a record as one JSON object, or as a line for people."""

    def __init__(self, as_json: bool, secrets: Iterable[str]) -> None:
        super().__init__()
        self.as_json = as_json
        self.secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        claim = claim_id.get()
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "claim": str(claim) if claim else None,
            "message": redact(super().format(record), self.secrets),
        }
        if self.as_json:
            return json.dumps(fields)
        about = f" claim={claim}" if claim else ""
        # Indented, so that a line break in a user's text cannot pass for a record of its own.
        message = "\n    ".join(str(fields["message"]).splitlines())
        return f"{fields['time']} {record.levelname} {record.name}{about} {message}"
