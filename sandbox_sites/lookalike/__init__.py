"""This site copies another's sign-in page, at a host with a similar name."""
