"""Implements the headless browser. Chromium draws the pages, and this package draws the interface around them."""
