"""Holds the Django project: settings, ASGI, URLs, the command line and the private database."""
