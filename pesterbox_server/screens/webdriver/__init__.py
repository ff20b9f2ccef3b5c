"""Plays the `headless` screen in Firefox and WebKit, through Selenium."""
