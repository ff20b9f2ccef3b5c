"""The web on the `headless` screen. Chromium draws the pages, and this package the browser around them."""
