"""Passes an agent's DevTools commands to its episode's browser, and counts what they do as steps."""
