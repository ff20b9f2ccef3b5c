"""This package holds the HTTP API, under /api/v1/ on the control host."""
