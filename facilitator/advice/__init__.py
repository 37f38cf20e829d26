"""Suggestions and checks, from a language model or the built-in adviser. Start at `service.Adviser`."""
