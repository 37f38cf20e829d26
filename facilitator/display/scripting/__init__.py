"""Saves a session as a table script."""
