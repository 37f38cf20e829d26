"""Devices, sound files, and where the speech is."""
