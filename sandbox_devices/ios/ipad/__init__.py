"""Holds what only the iPad has: the Dock over an app, Split View and Slide Over."""
