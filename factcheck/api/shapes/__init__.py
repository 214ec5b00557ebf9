"""The JSON that the API takes and gives. Field descriptions here become the OpenAPI schema."""
