"""This package holds one Django app a site, and `common` for the parts that they share."""
