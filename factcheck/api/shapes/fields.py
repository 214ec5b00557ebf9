"""Fields that take only what the schema promises, and that give null for what is empty."""

from collections.abc import Iterable
from datetime import UTC
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from factcheck import limits


class Text(serializers.CharField):
    """DRF would turn a number into text."""

    default_error_messages = {"invalid": "This must be a string.", "blank": "This cannot be empty."}

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class OptionalText(Text):
    """Missing, null and "" are one, and are given as null."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, allow_null=True, allow_blank=True, **options)

    def run_validation(self, data: Any = serializers.empty) -> str:
        return super().run_validation(data) or ""


@extend_schema_field(
    {"oneOf": [{"type": "string", "maxLength": limits.NAME_CHARACTERS, "nullable": True}, {"type": "integer"}]}
)
class ExternalId(OptionalText):
    """Many systems number their rows."""

    default_error_messages = {"invalid": "This must be a string or a whole number."}

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(str(data) if type(data) is int else data)


class Number(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid", input=data)
        return data


class Items(serializers.ListField):
    """Refuses a list that is too long before it looks at any item."""

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and self.max_length and len(data) > self.max_length:
            raise serializers.ValidationError(f"At most {self.max_length} items fit here, and this has {len(data):,}.")
        return super().to_internal_value(data)


class Moment(serializers.DateTimeField):
    """Always in UTC, with a Z: a "+" would need escaping when it is sent back in an address."""

    def __init__(self, **options: Any) -> None:
        super().__init__(default_timezone=UTC, **options)


class TextOrNull(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, **options)

    def to_representation(self, value: Any) -> Any:
        return str(value) or None


class ChoiceOrNull(serializers.ChoiceField):
    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__([str(choice) for choice in choices], allow_null=True, **options)

    def to_representation(self, value: Any) -> Any:
        return value or None
