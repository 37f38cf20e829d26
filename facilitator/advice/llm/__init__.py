"""The adviser that asks a language model."""
