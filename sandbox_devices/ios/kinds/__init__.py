"""The kinds of interruption that iOS and iPadOS have."""
