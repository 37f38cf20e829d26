"""The games, each whole in its own folder."""
