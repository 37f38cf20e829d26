"""The games and chance. No I/O, clock, thread, model or English sentence."""
