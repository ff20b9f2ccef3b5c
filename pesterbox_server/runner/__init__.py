"""This package starts, steps and ends episodes, serves the HTTP API, and plays batches."""
