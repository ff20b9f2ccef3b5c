"""Holds the browser that an agent drives itself, over the DevTools protocol."""
