"""The two detectors as a plain library: no Django, no Celery, no environment reads."""
