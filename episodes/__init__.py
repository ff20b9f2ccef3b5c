"""This package holds an episode: its rows, event log, clock, randomness, files, addresses and site accounts."""
