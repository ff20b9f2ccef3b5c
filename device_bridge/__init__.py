"""Defines the typed state of devices, and reads it from real ones."""
