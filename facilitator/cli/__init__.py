"""Arguments and settings; wires the rest together."""
