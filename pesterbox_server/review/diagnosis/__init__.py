"""This package finds where an agent fails more often than elsewhere, from its grades alone."""
