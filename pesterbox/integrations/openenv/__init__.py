"""Serves Pesterbox to OpenEnv's clients: `python -m pesterbox.integrations.openenv`."""
