"""Interruptions that must be read, and the pairs of episodes that test them."""
