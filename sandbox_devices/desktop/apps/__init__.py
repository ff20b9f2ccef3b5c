"""Holds the apps that both systems have, each under its own name."""
