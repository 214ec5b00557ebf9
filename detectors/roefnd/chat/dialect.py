"""Which optional request fields a server accepts, learnt from its refusals."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

TEMPERATURE = 0.2
_FORMAT_WORDS = ("response_format", "json_schema", "json_object", "schema", "grammar", "structured output")


@dataclass(frozen=True)
class Dialect:
    response_format: Literal["json_schema", "json_object", "text"] = "json_schema"
    cap_field: str = "max_tokens"
    """Tried first because Ollama silently ignores the newer name, while OpenAI refuses the older one aloud."""
    optional_fields: frozenset[str] = frozenset({"temperature", "store"})
    reasons: bool = False
    """The model thinks before it answers, and its thoughts count towards the output cap."""

    @classmethod
    def first_guess(cls, model: str) -> Self:
        if model.startswith("deepseek-"):
            return cls(optional_fields=cls.optional_fields | {"thinking"})
        return cls()

    def fields(self, name: str, schema: dict[str, Any], cap: int) -> dict[str, Any]:
        # Ollama samples at temperature 1 unless told otherwise, which is too wild for a small model.
        optional = {"temperature": TEMPERATURE, "store": False, "thinking": {"type": "disabled"}}
        fields = {self.cap_field: cap} | {key: optional[key] for key in sorted(self.optional_fields)}
        if self.response_format == "json_schema":
            strict = {"name": name, "strict": True, "schema": schema}
            return fields | {"response_format": {"type": "json_schema", "json_schema": strict}}
        if self.response_format == "json_object":
            return fields | {"response_format": {"type": "json_object"}}
        return fields

    def after_refusal(self, complaint: str) -> Self | None:
        """The dialect without the field that the server's complaint names, or None if it names none."""
        complaint = complaint.lower()
        if self.response_format != "text" and any(word in complaint for word in _FORMAT_WORDS):
            return replace(self, response_format="json_object" if self.response_format == "json_schema" else "text")
        if self.cap_field == "max_tokens" and "max_tokens" in complaint:
            return replace(self, cap_field="max_completion_tokens")
        refused = {field for field in self.optional_fields if field in complaint}
        return replace(self, optional_fields=self.optional_fields - refused) if refused else None
