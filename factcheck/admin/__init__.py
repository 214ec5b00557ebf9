"""The admin: thin callers of services. Django imports this package, and each module registers its models."""

from factcheck.admin import desk, experiences, sources, trained_models  # noqa: F401
