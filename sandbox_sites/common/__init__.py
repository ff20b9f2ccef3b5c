"""The parts that sites share."""
