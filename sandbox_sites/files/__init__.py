"""This site is the episode's workspace, for an agent that has only a mouse and a keyboard."""
