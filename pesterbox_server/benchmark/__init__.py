"""Implements `pesterbox bench`, which measures real tasks through the public client."""
