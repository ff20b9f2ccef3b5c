"""Writes a run as a data set for training."""
