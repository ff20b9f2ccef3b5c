"""This site is Andorinha Air, a short-haul airline, booked without an account."""
