"""The phrases and sentences of The Desert Rose."""
