"""Celery workers and the sweeper. They run jobs by calling services."""
