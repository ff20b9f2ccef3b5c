"""The kinds of interruption that Android and its apps have."""
