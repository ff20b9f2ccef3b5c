"""Simulates devices. Each keeps its state on the server, in the terms that `device_bridge` defines."""
