"""Holds the system's own screens."""
