"""Settings of the REST API and its schema."""

from typing import Any

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["factcheck.api.gate.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["factcheck.api.gate.HasScope"],
    "DEFAULT_THROTTLE_CLASSES": ["factcheck.api.gate.TokenRate"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "factcheck.api.openapi.DeskSchema",
    "EXCEPTION_HANDLER": "factcheck.api.problems.handle",
}
SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Factcheck Desk",
    "VERSION": "1",
    "DESCRIPTION": (
        "Submit claims with their evidence, read what the two detectors made of them, and record and publish "
        "people's decisions. The models advise; only `review` is a verdict of the desk."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SORT_OPERATIONS": False,
    "COMPONENT_SPLIT_PATCH": False,
    # An enum stands in its field, so that no generated name becomes part of the interface.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}
