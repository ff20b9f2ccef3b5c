"""Lets the user's own app be the host of an episode. Its pages report to these views, through the proxy."""
