"""Pilgrimage, by Bryan Hansel."""
