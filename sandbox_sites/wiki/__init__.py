"""This site is Halyard Wiki, a handbook in Markdown, with history, diffs and an editor that guards its changes."""
