"""A laptop that listens to a story game and keeps the count."""
