"""Puts a managed browser on the user's own app, whose requests and pages pass unchanged."""
