"""This site is a cookery site, paid for by its advertising partners."""
