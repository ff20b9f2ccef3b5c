"""Holds what SpringBoard and the system's own services draw."""
