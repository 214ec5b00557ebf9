"""The REST API: thin callers of services."""
