from django.db.models import Aggregate, DurationField


class Percentile(Aggregate):
    """Of durations, at a `fraction` from 0 to 1."""

    template = "percentile_cont(%(fraction)s) WITHIN GROUP (ORDER BY %(expressions)s)"
    output_field = DurationField()
