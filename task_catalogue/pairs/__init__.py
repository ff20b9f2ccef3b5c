"""The pairs of the `judgement` suite."""
