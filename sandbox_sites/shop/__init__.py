"""This site is Plugsmith, a shop for cables, chargers and other accessories."""
