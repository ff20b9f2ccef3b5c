"""Each of these kinds has two cases, with different right answers."""
