"""Whisper, run on the processor."""
