"""The pages: thin callers of services."""
