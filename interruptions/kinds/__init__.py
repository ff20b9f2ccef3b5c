"""Each module holds the behaviour of one kind. Its looks are in `interruptions/looks`."""
