"""Every write: one function per user action, with its permission check and audit entry.

A service raises `PermissionDenied`, `ValidationError` (keyed by field) or `access.Conflict`, and then changes nothing.
"""
