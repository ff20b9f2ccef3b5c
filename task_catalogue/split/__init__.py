"""This package holds the suites `train` and `test`, which are made from the goals and the pairs."""
