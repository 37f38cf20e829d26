"""What players see: the console, their phones and the chronicle."""
