"""This site is a hall for hire, whose pages suit a phone."""
