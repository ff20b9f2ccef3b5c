"""This package holds the parts that sites share."""
