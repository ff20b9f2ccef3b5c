"""This site is Brightwell Energy, an electricity supplier's account pages."""
