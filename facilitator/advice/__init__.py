"""Suggestions and checks. Reads public views, returns options, never changes the game."""
