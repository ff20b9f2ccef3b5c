"""The kinds of interruption that the Mac has."""
