"""This package holds pop-ups, consent walls and session interruptions."""
