from django.core.exceptions import ValidationError

from factcheck.text import storable


def clean_text(field: str, value: str, limit: int, *, required: bool = False) -> str:
    text = value.replace("\r\n", "\n").strip()
    if "\x00" in text:
        raise ValidationError({field: "The text holds a NUL character. Remove it and try again."})
    if storable(text) != text:
        raise ValidationError({field: "The text holds half of a Unicode surrogate pair. Remove it and try again."})
    if required and not text:
        raise ValidationError({field: "This cannot be empty."})
    if len(text) > limit:
        raise ValidationError({field: f"At most {limit:,} characters fit here, and this has {len(text):,}."})
    return text
