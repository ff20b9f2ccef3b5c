"""Starting, stepping and ending episodes; the HTTP API; and batches of episodes."""
