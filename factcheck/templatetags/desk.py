from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from detectors.verdicts import Verdict, chance

register = template.Library()
register.filter(chance)


@register.filter
def verdict_label(verdict: str) -> str:
    return Verdict(verdict).replace("_", " ").capitalize()


@register.filter
def ago(moment: datetime) -> str:
    """A short age, with the exact time on hover."""
    local = timezone.localtime(moment)
    minutes = int((timezone.now() - moment).total_seconds() // 60)
    if minutes < 60:
        label = f"{minutes} min ago" if minutes > 0 else "just now"
    else:
        label = f"{minutes // 60} h ago" if minutes < 24 * 60 else format_date(local, "j M Y")
    return format_html('<time datetime="{}" title="{}">{}</time>', moment.isoformat(), exact(moment), label)


@register.filter
def exact(moment: datetime) -> str:
    return format_date(timezone.localtime(moment), "j M Y, H:i T")
