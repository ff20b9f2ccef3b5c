"""Defines a PC's state, in Windows' own terms."""
