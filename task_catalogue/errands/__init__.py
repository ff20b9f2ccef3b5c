"""This package holds the suite `errands`."""
