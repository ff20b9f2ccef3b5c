"""The browser that an agent sees: launch, lock-down, input, screenshots and the tree of what is visible."""
