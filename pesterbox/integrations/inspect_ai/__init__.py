"""Offers the suites as an Inspect task: `inspect eval pesterbox/pesterbox`."""
