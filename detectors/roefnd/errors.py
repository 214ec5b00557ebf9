"""Why a language model gave no usable answer, in words that a moderator can read."""


class LlmError(Exception):
    """Asking again in the same way will not help."""


class LlmUnavailable(LlmError):
    """The server could not be reached or was busy, so the same request may succeed later."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class UnusableReply(LlmError):
    """One reply was empty, cut off or malformed. `Chat` asks again a few times before it lets this out."""
