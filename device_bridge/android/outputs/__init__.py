"""Parses what Android's commands print. Each parser returns the facts in Android's own words, or raises."""
