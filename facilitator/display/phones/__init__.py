"""Each player's own sheet and secrets, on their phone."""
