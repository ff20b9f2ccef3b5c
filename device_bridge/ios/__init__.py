"""Defines the state of an iPhone or an iPad, in the system's own terms."""
