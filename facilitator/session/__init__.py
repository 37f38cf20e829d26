"""The one loop that owns the state, and the files that keep it."""
