"""The learned reader: from a line in a player's own words to its gloss, the same in plain phrases."""
