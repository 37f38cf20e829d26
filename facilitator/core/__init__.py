"""What every game is, and chance. No I/O, clock, thread, model or English sentence."""
