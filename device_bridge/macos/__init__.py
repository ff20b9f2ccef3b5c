"""Defines a Mac's state, in macOS's own terms."""
