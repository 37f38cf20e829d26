"""What we wrote to teach each game, and finding the part of it that a question asks for."""
