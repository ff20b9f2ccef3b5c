"""This site is a regional newspaper."""
