"""The HTTP API, under /api/v1/ on the control host."""
