"""The adviser that needs no server."""
