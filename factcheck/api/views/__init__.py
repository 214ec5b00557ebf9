"""The endpoints: thin callers of services."""
