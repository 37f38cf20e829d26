"""From sound to utterances. Knows phrases, knows no game."""
