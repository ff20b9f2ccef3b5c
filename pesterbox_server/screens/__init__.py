"""Holds the controllers, which give an agent's input to a browser or a device, and capture what it shows."""
