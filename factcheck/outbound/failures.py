"""Why a page or a file gave no evidence."""

from enum import StrEnum


class FailureKind(StrEnum):
    """Stored with snapshots, so a value never changes."""

    INVALID_URL = "invalid_url"
    REFUSED_ADDRESS = "refused_address"
    UNREACHABLE = "unreachable"
    TIMED_OUT = "timed_out"
    TOO_MANY_REDIRECTS = "too_many_redirects"
    TOO_LARGE = "too_large"
    NOT_FOUND = "not_found"
    LOGIN_REQUIRED = "login_required"
    BLOCKED = "blocked"
    HTTP_ERROR = "http_error"
    UNSUPPORTED = "unsupported"
    UNREADABLE = "unreadable"
    NO_TEXT = "no_text"


class FetchError(Exception):
    """`message` is a sentence for a moderator. It never quotes a URL or a header, since either may hold a key."""

    def __init__(self, kind: FailureKind, message: str) -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.message = message

    def __str__(self) -> str:
        return self.message
