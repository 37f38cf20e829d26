"""The evening as a story worth keeping."""
