"""A language model that the program runs itself: `--llm local`."""
