"""Phrase templates, and matching words against them. Knows no game."""
