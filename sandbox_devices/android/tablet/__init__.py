"""Runs the same Android and the same apps on a tablet, at tablet.local."""
